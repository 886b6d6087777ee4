// The complete table that stands in for data with gaps. It is held as a low-rank matrix, so that it
// takes no more room than a model and its scores.
//
// A gap gets the low-rank value, which lacks a real value's scatter about it. So each value that is
// there has its residual stretched by 1 / sqrt(h), where h is the share of its column that is
// there. The column's residuals then have the sum of squares that a whole column's would.
#pragma once

#include "source/gaps.hpp"

namespace prinax {

// The low-rank value of element (i, j) is centre[j] + scores_i . patterns_j, in the data's units.
struct Filling {
    Buffer<double> centre;
    Buffer<double> stretch; // 1 / sqrt(h) - 1
    Matrix patterns;        // k x p
    Matrix scores;          // k x n

    // Each column's mean over the values that it has, from one pass.
    static Filling of_means(BlockSource& source, const GapTest& is_gap, Index components);

    // Without the centre.
    double at(const double* row_scores, Index j) const {
        const double* const pattern = patterns.column(j);
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (Index c = 0; c < patterns.rows(); ++c) sum += row_scores[c] * pattern[c];
        return sum;
    }
};

// Reads the table's block at (row, column), of whole rows or whole columns, into a row-major
// buffer.
void read_filled(BlockSource& source, const GapTest& is_gap, const Filling& filling, Index row,
                 Index column, const MutableView& buffer);

} // namespace prinax
