// A value for every gap of the data, held as a low-rank matrix so that it takes no more room than
// a model and its scores.
#pragma once

#include "source/gaps.hpp"

namespace prinax {

// Element (i, j) is centre[j] + scores_i . patterns_j, in the data's units.
struct Filling {
    Buffer<double> centre;
    Matrix patterns; // k x p
    Matrix scores;   // k x n

    // Each column's mean over the values that it has, from one pass.
    static Filling of_means(BlockSource& source, const GapTest& is_gap, Index components);

    double operator()(Index i, Index j) const { return at(scores.column(i), j); }
    double at(const double* row_scores, Index j) const;
};

// Reads the block at (row, column), of whole rows or whole columns, into a row-major buffer with
// its gaps filled.
void read_filled(BlockSource& source, const GapTest& is_gap, const Filling& filling, Index row,
                 Index column, const MutableView& buffer);

} // namespace prinax
