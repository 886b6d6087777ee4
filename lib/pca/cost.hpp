// What the routes cost, in the time of one float64 multiply-add at the kernels' usual rate.
#pragma once

#include "model/options.hpp"
#include "source/source.hpp"

namespace prinax {

// Vectors in a Krylov block. Fewer would need fewer products in all, but could not fill a tile.
constexpr Index krylov_block = 8;

// The covariance or Gram route; infinite if it does not fit in this machine's memory.
double direct_cost(const Source& source, Side side, Index components);

// One step of the Krylov route, with a basis of this many vectors.
double krylov_step_cost(const Source& source, Side side, Index basis);

// The whole Krylov route, if the variances fall about as 1 / j.
double expected_krylov_cost(const Source& source, Side side, Index components);

// What the Krylov route may spend before it hands over, so that the whole fit stays within 1.5
// times the direct route.
double krylov_budget(const Source& source, Side side, Index components);

} // namespace prinax
