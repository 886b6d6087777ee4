// What the routes cost, in the unit of source/costs.hpp.
#pragma once

#include "source/source.hpp"

namespace prinax {

// Vectors in a Krylov block. Fewer would need fewer products in all, but could not fill a tile.
constexpr Index krylov_block = vector_grain;

// The covariance or Gram route; infinite if it does not fit in this machine's memory.
double direct_cost(const Source& source, Side side, Index components);

// One step of the Krylov route, with a basis of this many vectors.
double krylov_step_cost(const Source& source, Side side, Index basis);

// The whole Krylov route, if the variances fall about as 1 / j.
double expected_krylov_cost(const Source& source, Side side, Index components);

// What the Krylov route may spend before it hands over, so that the whole fit stays within 1.6
// times the direct route.
double krylov_budget(const Source& source, Side side, Index components);

// The random vectors that measure a Gram matrix's errors. More give sharper estimates, and at a
// large order they cost little beside the matrix itself.
constexpr Index probes_for(Index order) {
    return vector_grain * std::clamp<Index>(order / 500, 1, 4);
}

// Whether a Gram matrix in float32, with a pass to measure its errors, costs less than in float64.
bool float32_repays_measuring(const Source& source, Side side);

// Whether that pass is cheap beside refining this many more pairs.
bool repays_measuring(const Source& source, Side side, Index pairs);

} // namespace prinax
