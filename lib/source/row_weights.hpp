// The rows' weights, in the form that the kernels take.
#pragma once

#include "base/buffer.hpp"

namespace prinax {

// A total between these keeps every sum of squares in range.
constexpr double least_total_weight = 1e-30;
constexpr double most_total_weight = 1e30;

// Beside the least total a lighter row is nothing, and sums of such weights would be subnormal.
constexpr double least_row_weight = 1e-290;

struct RowWeights {
    Buffer<double> roots; // each row is multiplied by the square root of its weight
    double total = 0;
    double squared_weights = 0; // the sum of the weights' squares
    Index rows = 0;             // whose weight is not 0
    bool faint = false;         // whether a root that is not 0 is too small for float32 arithmetic

    // Throws Fault::argument unless the weights are finite, not negative and not too large.
    static RowWeights of(std::span<const double> weights);

    static RowWeights with_roots(Buffer<double> roots);
};

// The total weight of the rows that have these roots.
double total_weight(std::span<const double> roots);

} // namespace prinax
