// What most rows of a sample look like, and how any one row compares.
#pragma once

#include "text/sample.hpp"

namespace cli {

struct Shape {
    std::size_t width;
    std::vector<std::size_t> numeric; // the columns that mostly hold numbers
    std::size_t first_solid = 0;      // or the number of rows, if none is solid

    explicit Shape(Rows rows);

    // R leaves the column of row names out of the header.
    bool is_one_short(const Row& row) const { return row.cells.size() + 1 == width; }

    // Whether it has the width, and mostly holds numbers.
    bool is_solid(const Row& row) const {
        return row.fits(width) && 2 * numbers(row).size() > numeric.size();
    }

    // The row's cells of each kind, over the columns of numbers.
    std::vector<std::string_view> words(const Row& row) const;
    std::vector<std::string_view> numbers(const Row& row) const;
};

} // namespace cli
