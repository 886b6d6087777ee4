// The first records of a file, from which its layout is judged.
#pragma once

#include <span>
#include <vector>

#include "text/cell.hpp"
#include "text/records.hpp"

namespace cli {

struct Row {
    Index line = 0;
    std::string text;
    Names cells; // trimmed
    std::vector<Kind> kinds;

    Row(Index line, std::string_view text, Splitter& splitter, const Names& na);

    Index count(Kind kind) const;
    std::size_t filled() const; // the cells up to the last that is not empty

    // Whether it has `width` cells, not counting empty ones beyond them.
    bool fits(std::size_t width) const { return cells.size() >= width && filled() <= width; }
};

using Rows = std::span<const Row>;

struct Sample {
    std::vector<Row> rows;
    std::vector<Row> comments; // those among the rows, with their mark
};

Sample take_sample(Records& records, const Names& na);

// The numbers in one column of the rows.
std::vector<double> numbers_in(Rows rows, std::size_t column);

} // namespace cli
