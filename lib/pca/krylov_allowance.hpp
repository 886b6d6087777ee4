// What the Krylov route may still spend (cost.hpp), and whether that is likely to be enough.
#pragma once

#include "pca/cost.hpp"
#include "pca/problem.hpp"

namespace prinax {

class Allowance {
public:
    Allowance(const Problem& problem, double budget) : problem_(problem), left_(budget) {}

    // For a stage's step of this number. Returns whether it could be paid for. An infinite
    // allowance means that there is no other route, so a stage that stalls throws Fault::solver.
    bool pay_for_step(Index step, Index basis);

    // For Ritz values whose residuals have yet to fall by these factors.
    bool reaches_convergence(const Buffer<double>& values, const Buffer<double>& shortfalls) const;

    // For as many pairs as it takes for their values to sum to `goal`.
    bool reaches_sum(double goal, const Buffer<double>& values, Index basis) const;

private:
    const Problem& problem_;
    double left_;
    double step_cost_ = 0;
};

} // namespace prinax
