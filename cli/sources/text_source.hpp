// Fits and visits a table in text, which is parsed only once, so that a pipe serves as a file does.
#pragma once

#include "base/input_file.hpp"
#include "sources/source.hpp"

namespace cli {

std::unique_ptr<Source> text_source(InputFile file, const ReadSettings& settings);

} // namespace cli
