// Rows of labels and numbers, in the output's format. Text has the fewest digits that read back
// exactly, and an empty cell for NaN. A .npy file has the numbers alone, as float64.
#pragma once

#include <span>

#include "output/files.hpp"
#include "sources/spool.hpp"

namespace cli {

class TableWriter {
public:
    TableWriter(Output& output, Names label_names, const Names& value_names);

    // Each row has its share of the labels, then of the values.
    void add(Index rows, std::span<const std::string> labels, std::span<const double> values);
    void finish();

private:
    void write_text(Index rows, std::span<const std::string> labels,
                    std::span<const double> values);

    Output& output_;
    Names header_; // until it goes out with the first rows, so that an early failure prints nothing
    Index rows_ = 0, columns_;
    Spool values_{32 << 20}; // a .npy header needs the number of rows, so they wait for it
};

} // namespace cli
