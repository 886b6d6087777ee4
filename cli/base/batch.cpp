#include "base/batch.hpp"

#include <bit>

namespace cli {

// Only the exponent of NaN and Inf is all ones, so only there does adding 1 carry into the sign.
// The loop has no branch, and is vectorised.
bool are_finite(std::span<const double> values) {
    constexpr std::uint64_t one = std::uint64_t{1} << 52, exponent = 0x7FF * one;
    std::uint64_t carries = 0;
    for (const double x : values) carries |= (std::bit_cast<std::uint64_t>(x) & exponent) + one;
    return carries >> 63 == 0;
}

} // namespace cli
