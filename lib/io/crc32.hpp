// The CRC-32 of IEEE 802.3, as zlib and PNG compute it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace prinax {

class Crc32 {
public:
    // Slicing: the table look-ups of several bytes are independent, and so overlap (Kounavis and
    // Berry, 2005).
    void add(std::span<const std::uint8_t> bytes) {
        for (; bytes.size() >= group; bytes = bytes.subspan(group)) {
            std::uint32_t next = 0;
            for (std::size_t i = 0; i < group; ++i)
                next ^= tables[group - 1 - i][(bytes[i] ^ (i < 4 ? state_ >> (8 * i) : 0)) & 0xFF];
            state_ = next;
        }
        for (const std::uint8_t byte : bytes)
            state_ = tables[0][(state_ ^ byte) & 0xFF] ^ (state_ >> 8);
    }

    std::uint32_t value() const { return ~state_; }

private:
    static constexpr std::size_t group = 16;

    // tables[k][b] is the remainder of the byte b followed by k zero bytes.
    static constexpr auto tables = [] {
        std::array<std::array<std::uint32_t, 256>, group> remainders{};
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t r = byte;
            for (auto& table : remainders) {
                for (int bit = 0; bit < 8; ++bit) r = (r >> 1) ^ (r & 1 ? 0xEDB88320 : 0);
                table[byte] = r;
            }
        }
        return remainders;
    }();

    std::uint32_t state_ = 0xFFFFFFFF;
};

} // namespace prinax
