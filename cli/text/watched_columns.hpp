// Columns that have no numbers in the first rows. The rest of the table decides what they are.
#pragma once

#include "text/row_parser.hpp"

namespace cli {

// Lists them in the format. If gaps are allowed, the empty ones join the variables for now.
void watch_columns(Format& format);

// Makes each a variable or leaves it out, or refuses a cell of it. The table's first row is at
// `first_line` of `first_file`.
void settle_watched_columns(Format& format, std::span<const Tally> tallies,
                            const std::string& first_file, Index first_line);

} // namespace cli
