#include "io/container.hpp"

#include "base/error.hpp"

namespace prinax {
namespace {

// The high first byte and the line feed expose a transfer in text mode.
constexpr std::array<std::uint8_t, 8> signature{0x89, 'P', 'R', 'I', 'N', 'A', 'X', '\n'};
constexpr std::uint32_t format_version = 2;
constexpr Index checksum_bytes = 4;
constexpr Index chunk_bytes = 1 << 16;

std::span<std::uint8_t> bytes_at(std::uint8_t* bytes, Index count) {
    return {bytes, static_cast<std::size_t>(count)};
}

const char* name_of(Content content) { return content == Content::model ? "model" : "stream"; }

// Converts to or from little-endian.
void swap_if_big_endian(std::uint8_t* bytes, Index count, Index element_bytes) {
    if constexpr (std::endian::native == std::endian::big)
        for (Index i = 0; i < count; ++i)
            std::ranges::reverse(bytes_at(bytes + i * element_bytes, element_bytes));
}

} // namespace

ContainerWriter::ContainerWriter(ByteSink sink, Content content, Index field_bytes)
    : sink_(std::move(sink)), pending_(chunk_bytes) {
    write(signature.data(), std::ssize(signature));
    write(format_version);
    write(content);
    write(envelope_bytes + field_bytes);
}

void ContainerWriter::write_elements(const std::uint8_t* bytes, Index count, Index element_bytes) {
    while (count > 0) {
        if (used_ + element_bytes > chunk_bytes) flush();
        const Index taken = std::min(count, (chunk_bytes - used_) / element_bytes),
                    size = taken * element_bytes;
        std::copy_n(bytes, size, pending_.data() + used_);
        swap_if_big_endian(pending_.data() + used_, taken, element_bytes);
        used_ += size;
        bytes += size;
        count -= taken;
    }
}

void ContainerWriter::flush() {
    const auto bytes = bytes_at(pending_.data(), std::exchange(used_, 0));
    checksum_.add(bytes);
    sink_(bytes);
}

void ContainerWriter::finish() {
    flush();
    write(checksum_.value());
    flush();
}

ContainerReader::ContainerReader(const ByteSource& source, Content content)
    : source_(source), end_(source.size) {
    const char* const name = source.name.c_str();
    std::array<std::uint8_t, signature.size()> start = signature;
    read(start.data(), std::min<Index>(source.size, std::ssize(start)));
    if (start != signature) fail(Fault::format, name, " is not a saved prinax ", name_of(content));
    if (source.size < envelope_bytes)
        fail(Fault::format, name, " is truncated: it has only ", source.size, " bytes");

    version_ = read<std::uint32_t>();
    if (version_ > format_version)
        fail(Fault::format, Reason::newer_format, name, " has format version ", version_,
             ", and this prinax reads up to version ", format_version, ": it is newer, or damaged");
    const auto stored_content = read<Content>();
    const auto size = read<Index>();
    if (size > source.size)
        fail(Fault::format, name, " is truncated or damaged: it has ", source.size, " bytes of ",
             size);
    require(size == source.size, "it is longer than its header says");
    check_checksum();
    require(version_ > 0 && (stored_content == Content::model || stored_content == Content::stream),
            "its header names no known content");
    if (stored_content != content)
        fail(Fault::format, name, " is a saved ", name_of(stored_content), ", not a ",
             name_of(content));
}

void ContainerReader::check_checksum() {
    const Index fields = position_, fields_end = end_ - checksum_bytes;
    Buffer<std::uint8_t> chunk(chunk_bytes);
    Crc32 checksum;
    for (position_ = 0; position_ < fields_end;) {
        const Index count = std::min(chunk_bytes, fields_end - position_);
        read(chunk.data(), count);
        checksum.add(bytes_at(chunk.data(), count));
    }
    require(read<std::uint32_t>() == checksum.value(), "its checksum does not match");
    position_ = fields;
    end_ = fields_end;
}

void ContainerReader::read_elements(std::uint8_t* bytes, Index count, Index element_bytes) {
    require(count <= remaining() / element_bytes, "its fields run past its end");
    if (count > 0) source_.read(position_, bytes_at(bytes, count * element_bytes));
    swap_if_big_endian(bytes, count, element_bytes);
    position_ += count * element_bytes;
}

void ContainerReader::require(bool condition, const char* what) const {
    if (!condition) fail(Fault::format, source_.name, " is damaged: ", what);
}

} // namespace prinax
