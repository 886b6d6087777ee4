// What one cell says. All but parse_plain() take trimmed text.
#pragma once

#include <fast_float/fast_float.h>

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/settings.hpp"

namespace cli {

// The decimal mark; the other mark may then group thousands. While it is unknown, a point is
// decimal and a comma is refused.
enum class Decimal : std::uint8_t { unknown, point, comma };

// The usual spelling alone, and quickly. It takes "nan" and "inf" too.
inline bool parse_plain(std::string_view text, Decimal decimal, double& value) {
    const fast_float::parse_options format(fast_float::chars_format::general,
                                           decimal == Decimal::comma ? ',' : '.');
    const char* const end = text.data() + text.size();
    const auto result = fast_float::from_chars_advanced(text.data(), end, value, format);
    return result.ec != std::errc::invalid_argument && result.ptr == end;
}

// Also takes +1, −1, 1 234.5, 1.5D+03, 12% (0.12) and Inf.
std::optional<double> parse_number(std::string_view text, Decimal decimal);

// With whichever mark fits, the point first.
std::optional<double> parse_any_number(std::string_view text);

enum class Kind : std::uint8_t {
    gap,
    number,
    quantity, // a number with something else: 12 kg, $5, <0.1, (7)
    word
};

// `na` holds the user's own spellings of a gap.
Kind kind_of(std::string_view text, const Names& na);

} // namespace cli
