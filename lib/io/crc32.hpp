// The CRC-32 of IEEE 802.3, as zlib and PNG compute it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace prinax {

class Crc32 {
public:
    void add(std::span<const std::uint8_t> bytes) {
        for (const std::uint8_t byte : bytes)
            state_ = table[(state_ ^ byte) & 0xFF] ^ (state_ >> 8);
    }

    std::uint32_t value() const { return ~state_; }

private:
    static constexpr std::array<std::uint32_t, 256> table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t r = byte;
            for (int bit = 0; bit < 8; ++bit) r = (r >> 1) ^ (r & 1 ? 0xEDB88320 : 0);
            remainders[byte] = r;
        }
        return remainders;
    }();

    std::uint32_t state_ = 0xFFFFFFFF;
};

} // namespace prinax
