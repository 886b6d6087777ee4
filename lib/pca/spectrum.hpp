// What every route finds: the leading singular values and right vectors of A, to the contract.
#pragma once

#include "model/tail.hpp"
#include "pca/problem.hpp"

namespace prinax {

struct Spectrum {
    Index components;      // k, of which those past the values are null
    Buffer<double> values; // singular values of the framed data, falling
    Matrix vectors;        // of the problem's order
    Tail tail;             // of the squares of the singular values
    Route route;
    Precision arithmetic = Precision::float64; // that is accurate enough for the vectors
    double excess_share = 0; // GramProblem::excess_norm, over the largest eigenvalue

    void keep(Index count) {
        values.truncate(count);
        vectors.keep_columns(count);
    }
};

struct Solution {
    Problem problem;
    Spectrum spectrum;
};

// The part of the total that reaches a fraction. The slack lets one that the exact ratios just
// reach be reached after rounding.
constexpr double enough_variance(double fraction, double total) {
    return (fraction - 1e-14) * total;
}

// The k that the options ask for. `eigenvalues` are all of them, and are read only for a fraction.
Index choose_components(const Options& options, std::span<const double> eigenvalues, Index most);

// What `find` gives, if anything. In a group only the leader runs it, and the others serve its
// passes: eigenvectors are not unique, so ranks with different CPUs could not each find their own.
std::optional<Solution> solve_on_leader(Problem& problem,
                                        FunctionRef<std::optional<Spectrum>()> find);

} // namespace prinax
