// Measures what rounding did to the eigenpairs of a computed Gram matrix, in one thin pass.
//
// Let E be the exact Gram matrix less the computed one, and F the same in the basis of the computed
// vectors, scaled by the values: F_ij = v_i'E v_j / sqrt(l_i l_j). Then F bounds the values'
// relative errors. For a random vector w of unit variance, the mean of (F w)_j^2 is the square of
// the norm of row j, so the product of F with a few such probes estimates every row at once.
#pragma once

#include "linalg/eigen.hpp"
#include "pca/problem.hpp"

namespace prinax {

struct GramErrors {
    Buffer<double> rows; // the norm of each pair's row of F
    double rest;         // the Frobenius norm of the other rows
    double margin;       // the probe_margin() of these estimates

    // How many leading pairs have their values to within tau.
    Index accurate_pairs(const Buffer<double>& values, double tau) const;

    // For both of these, the values that were not computed lie below the floor by `gap`, as a share
    // of it. The first says that none of those can truly be above the floor. The second says that a
    // refinement within the span of the pairs would reach tau.
    bool rest_stays_below(double gap, double tau) const;
    bool span_is_accurate(double gap, double tau) const;
};

// For the leading pairs that `eigen` gave, of a Gram matrix that was summed in that arithmetic.
// In F, smaller values than `floor` count as that.
GramErrors measure_errors(const Problem& problem, SymmetricEigen& eigen, const Eigenpairs& pairs,
                          double floor, Precision arithmetic);

// The norms of a matrix's rows, from `count` columns of its product with such probes.
double estimate_row_norm(const Matrix& product, Index row, Index first, Index count);

// An estimate is chi-squared, with a degree for each probe. It is this many times too low with
// probability 2e-5 at most, and twice this many with probability 1e-7 at most.
constexpr double probe_margin(Index probes) { return 1 + 32 / static_cast<double>(probes); }

} // namespace prinax
