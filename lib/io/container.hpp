// The envelope of every saved object (docs/format.md): a header, little-endian fields, a checksum.
#pragma once

#include <bit>
#include <functional>
#include <string>

#include "base/buffer.hpp"
#include "io/crc32.hpp"

namespace prinax {

// Takes the next bytes.
using ByteSink = std::function<void(std::span<const std::uint8_t>)>;

struct ByteSource {
    std::string name; // for messages
    Index size;
    std::function<void(Index offset, std::span<std::uint8_t>)> read;
};

enum class Content : std::uint32_t { model = 1, stream = 2 };

// The header and the checksum.
constexpr Index envelope_bytes = 28;

class ContainerWriter {
public:
    ContainerWriter(ByteSink sink, Content content, Index field_bytes);

    template <class T>
    void write(const T* values, Index count) {
        write_elements(reinterpret_cast<const std::uint8_t*>(values), count, bytes_of<T>);
    }

    template <class T>
    void write(T value) {
        write(&value, 1);
    }

    // Appends the checksum.
    void finish();

private:
    void write_elements(const std::uint8_t* bytes, Index count, Index element_bytes);
    void flush();

    ByteSink sink_;
    Buffer<std::uint8_t> pending_;
    Index used_ = 0;
    Crc32 checksum_;
};

// Every member throws Fault::format on bytes that no release wrote.
class ContainerReader {
public:
    // Checks the header, the length and the checksum, before anything large is allocated.
    ContainerReader(const ByteSource& source, Content content);

    template <class T>
    void read(T* values, Index count) {
        read_elements(reinterpret_cast<std::uint8_t*>(values), count, bytes_of<T>);
    }

    template <class T>
    T read() {
        T value;
        read(&value, 1);
        return value;
    }

    std::uint32_t version() const { return version_; }
    Index remaining() const { return end_ - position_; }

    void require(bool condition, const char* what) const;

private:
    void read_elements(std::uint8_t* bytes, Index count, Index element_bytes);
    void check_checksum();

    const ByteSource& source_;
    Index position_ = 0;
    Index end_;
    std::uint32_t version_ = 0;
};

} // namespace prinax
