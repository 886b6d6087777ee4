// Where in a file the table is: its width, its header and its first row.
#pragma once

#include "text/sample.hpp"

namespace cli {

struct Layout {
    std::size_t width = 0;
    Names names;               // none, or one for each column
    std::size_t first_row = 0; // in the sample
    Names notes;               // how it was read, for the user
};

// A row that holds all of `expected_names` is the header, whatever else it looks like.
Layout find_layout(const Sample& sample, char delimiter, const TextSettings& settings,
                   const Names& expected_names);

} // namespace cli
