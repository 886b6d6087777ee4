#include "pca/krylov_allowance.hpp"

#include <numeric>

namespace prinax {
namespace {

// A stage that takes this many steps has stalled.
constexpr Index most_steps = 5000;

} // namespace

bool Allowance::pay_for_step(Index step, Index basis) {
    if (step > most_steps && std::isinf(left_))
        fail(Fault::solver, Reason::no_convergence, "the Krylov route did not converge in ",
             most_steps, " passes, and no other route fits in memory");
    step_cost_ = krylov_step_cost(problem_.source, problem_.side, basis);
    left_ -= step_cost_;
    return left_ >= 0 && step <= most_steps;
}

// Each step divides a residual by exp(acosh(2 l_j / l_(j + block) - 1)) or more (Saad, 1980).
// Convergence quickens as it goes, and giving up wrongly costs more than going on, so the estimate
// errs low: it looks two blocks down, and takes a quarter off.
bool Allowance::reaches_convergence(const Buffer<double>& values,
                                    const Buffer<double>& shortfalls) const {
    double steps = 0;
    for (Index j = 0; j < std::min(shortfalls.size(), values.size() - 2 * krylov_block); ++j)
        if (const double below = values[j + 2 * krylov_block]; shortfalls[j] > 1 && below > 0)
            steps =
                std::max(steps, std::log(shortfalls[j]) / std::acosh(2 * values[j] / below - 1));
    steps = std::min(steps, static_cast<double>(problem_.order()) / krylov_block);
    return 0.75 * steps * step_cost_ <= left_;
}

// The leading third of the Ritz values are roughly right, and no later value is larger. That gives
// the least number of pairs that can reach the goal.
bool Allowance::reaches_sum(double goal, const Buffer<double>& values, Index basis) const {
    const Index known = std::min(values.size(), basis / 3);
    const double missing = goal - std::accumulate(values.begin(), values.begin() + known, 0.0);
    if (missing <= 0 || values[known - 1] <= 0) return true;
    const double more =
        std::min(missing / values[known - 1], static_cast<double>(problem_.order()));
    return more <= krylov_block ||
           expected_krylov_cost(problem_.source, problem_.side, known + static_cast<Index>(more)) <=
               2 * left_;
}

} // namespace prinax
