// The error for a line near the top of a file that is neither a title nor a row of the table.
#pragma once

#include "text/sample.hpp"

namespace cli {

// It advises the flags that pass over the lines up to `last_title`, or a whole preamble.
[[noreturn]] void reject_misfit(const Row& row, Index last_title, const Sample& sample,
                                char delimiter, const TextSettings& settings);

} // namespace cli
