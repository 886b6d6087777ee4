// Reads and alters saved bytes.
#pragma once

#include <bit>

#include "support/api.hpp"

namespace tests {

inline std::uint64_t get(const Bytes& bytes, Size offset, int width) {
    std::uint64_t value = 0;
    for (int i = 0; i < width; ++i) value |= std::uint64_t{bytes.at(offset + i)} << 8 * i;
    return value;
}

inline void put(Bytes& bytes, Size offset, int width, std::uint64_t value) {
    for (int i = 0; i < width; ++i)
        bytes.at(offset + i) = static_cast<std::uint8_t>(value >> 8 * i);
}

inline std::uint64_t bits_of(double value) { return std::bit_cast<std::uint64_t>(value); }

// Bit by bit, from the definition.
inline std::uint32_t crc32(std::span<const std::uint8_t> bytes) {
    std::uint32_t crc = ~0U;
    for (const std::uint8_t byte : bytes)
        for (int bit = 0; bit < 8; ++bit)
            crc = crc >> 1 ^ ((crc ^ byte >> bit) & 1 ? 0xEDB88320 : 0);
    return ~crc;
}

inline Bytes with_valid_checksum(Bytes bytes) {
    put(bytes, std::ssize(bytes) - 4, 4, crc32(std::span(bytes).first(bytes.size() - 4)));
    return bytes;
}

} // namespace tests
