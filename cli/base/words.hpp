// Small steps on UTF-8 text, for reading cells and for wording messages.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace cli {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

// Without the spaces at its ends, non-breaking and zero-width ones too.
std::string_view trimmed(std::string_view text);

std::string lower_case(std::string_view text); // of ASCII letters
bool is_among(std::string_view text, std::initializer_list<std::string_view> choices);
std::size_t characters_in(std::string_view text);

// At most `characters` long, with an ellipsis if it was cut.
std::string shortened(std::string_view text, std::size_t characters);

std::string cited(std::string_view text);       // in quotes, and short enough for a message
std::string as_argument(std::string_view text); // quoted if a shell needs it
std::string counted(std::int64_t count, std::string_view noun); // "1 row", "1,500 rows"

// "a, b, c", with the middle left out if there are more than `most`.
std::string listed(std::span<const std::string> items, std::size_t most);

} // namespace cli
