// Names and labels come from the data, and must stay text wherever they are written.
#pragma once

#include <string>
#include <string_view>

namespace cli {

// Control characters, and those that reorder a line, are spelt out as \x1b or \u202e.
std::string for_terminal(std::string_view text);

std::string for_markup(std::string_view text); // HTML and SVG

// A quoted cell. What a spreadsheet would run as a formula gets an apostrophe in front.
std::string for_csv(std::string_view text);
std::string for_tsv(std::string_view text); // the same, but quoted only if it must be

} // namespace cli
