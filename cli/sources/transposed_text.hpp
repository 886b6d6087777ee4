// A table in text that has a row for each variable. It is held in memory.
#pragma once

#include "base/input_file.hpp"
#include "sources/source.hpp"

namespace cli {

// The selection is among the file's own columns, and its first label names the variables.
std::unique_ptr<Source> transposed_text_source(InputFile file, const ReadSettings& settings);

} // namespace cli
