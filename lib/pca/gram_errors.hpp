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
    double rest;         // the Frobenius norm of the other rows; valid only for float32 sums
    Index probes;        // behind these estimates

    // Takes in the estimates from other probes.
    void pool(const GramErrors& more);

    // How many leading pairs have their values to within tau, or would have if the estimates rested
    // on so many more probes.
    Index accurate_pairs(const Buffer<double>& values, double tau, Index more_probes = 0) const;

    // In both of these, the values that were not computed lie below the floor of measure_errors()
    // by `gap`, as a share of it. The first says that none of those can truly be above the floor.
    // The second says that a refinement within the span of the pairs would reach tau.
    bool rest_stays_below(double gap, double tau) const;
    bool span_is_accurate(double gap, double tau) const;

    // Whether the later pairs can be refined to tau while they keep the part of the first
    // `accurate` that the computed matrix cannot show.
    bool leak_is_slight(Index accurate, double tau) const;
};

// `pairs` are the leading ones that `eigen` gave, of a Gram matrix summed in `arithmetic`. F is
// scaled as if every value below `floor`, computed or not, were equal to `floor`. Each
// `round` has probes of its own.
GramErrors measure_errors(const Problem& problem, SymmetricEigen& eigen, const Eigenpairs& pairs,
                          double floor, Precision arithmetic, unsigned round = 0);

// Estimates the norm of a matrix's row, from `count` columns of its product with random probes.
double estimate_row_norm(const Matrix& product, Index row, Index first, Index count);

// The square of an estimate is about chi-squared, with a degree of freedom for each probe. The
// estimate is too low by this factor with probability at most 2e-5, and by twice it at most 1e-7.
constexpr double probe_margin(Index probes) { return 1 + 32 / static_cast<double>(probes); }

} // namespace prinax
