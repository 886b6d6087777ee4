// Rules that choose the number of components. Each throws Fault::argument where it does not apply.
#pragma once

#include "model/options.hpp"

namespace prinax {

// The whole spectrum, as a rule for choosing k sees it. All variances share an arbitrary unit.
struct Scree {
    std::span<const double> variances; // falling, and as many as the data's shape allows; 0 if null
    std::span<const double> column_variances; // as analysed; empty if the columns are split
    double rows;                              // the independent rows
    Index columns;                            // that are not masked, nor all zeros as analysed
    int threads;
};

// How many components options.rule keeps.
Index count_by_rule(const Scree& scree, const Options& options);

} // namespace prinax
