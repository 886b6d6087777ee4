// Which character separates the cells.
#pragma once

#include <string>

#include "text/lines.hpp"

namespace cli {

// Judges from the next lines, and takes none of them but Excel's "sep=;".
char find_delimiter(Lines& lines, const TextSettings& settings);

std::string delimiter_name(char delimiter); // "commas"

} // namespace cli
