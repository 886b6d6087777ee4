// The library's options for a fit, from the command line.
#pragma once

#include "base/columns.hpp"
#include "base/library.hpp"

namespace cli {

class FitOptions {
public:
    // Refuses what no data could make valid, before any data are read.
    explicit FitOptions(const FitSettings& settings);

    Options make(const Columns& columns) const;

private:
    Options without_columns() const;

    const FitSettings& settings_;
    std::vector<double> center_, scale_, column_weights_;
};

} // namespace cli
