#include "budget.hpp"

#include "pca/cost.hpp"

namespace tests {
namespace {

std::optional<double> allowed;

} // namespace

void allow_steps(std::optional<double> steps) { allowed = steps; }

using Budget = decltype(prinax::krylov_budget);
Budget real_budget __asm__("__real__ZN6prinax13krylov_budgetERKNS_6SourceENS_4SideEl");
Budget chosen_budget __asm__("__wrap__ZN6prinax13krylov_budgetERKNS_6SourceENS_4SideEl");

double chosen_budget(const prinax::Source& source, prinax::Side side, prinax::Index components) {
    return allowed ? *allowed * prinax::krylov_step_cost(source, side, 0)
                   : real_budget(source, side, components);
}

} // namespace tests
