// Chooses the Krylov route's budget. The linker sends calls of prinax::krylov_budget to budget.cpp.
#pragma once

#include <optional>

namespace tests {

// From now on the route may take about this many steps, or what the library itself allows.
void allow_steps(std::optional<double> steps);

} // namespace tests
