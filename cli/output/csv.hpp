// Results as comma-separated text, with the fewest digits that read back exactly.
#pragma once

#include <span>

#include "base/library.hpp"
#include "output/files.hpp"

namespace cli {

void write_csv_header(Output& output, const Names& names);

// Each row has its share of the labels, then of the values. NaN makes an empty cell.
void write_csv_rows(Output& output, Index rows, std::span<const std::string> labels,
                    std::span<const double> values);

// A row for each variable, and a column for each component.
void write_loadings(Output& output, const Model& model, const Names& variables);

} // namespace cli
