// One run of block Lanczos on A'A, which finds the pairs that come after those already locked.
#pragma once

#include "pca/krylov_allowance.hpp"
#include "pca/krylov_tail.hpp"

namespace prinax {

// The pairs that earlier stages found. Every later vector is kept orthogonal to them.
struct Locked {
    std::vector<double> values;
    Matrix vectors;
    double sum = 0; // of the values

    Index count() const { return vectors.columns(); }
};

struct Stage {
    Eigenpairs pairs;
    std::optional<Remnant> remnant; // if these are the last pairs that are wanted
};

// Empty if the order leaves no room for a basis, or if the allowance will not reach convergence.
std::optional<Stage> run_stage(const Problem& problem, const Options& options, const Locked& locked,
                               Allowance& allowance, std::mt19937_64& random);

} // namespace prinax
