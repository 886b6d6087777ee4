// What the routes cost, in the unit of source/costs.hpp.
#pragma once

#include "model/options.hpp"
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

// The random vectors that measure the errors in a matrix of this order. More give sharper
// estimates, and at a large order they cost little beside the matrix itself.
constexpr Index most_probes = 32;
constexpr Index probes_for(Index order) {
    return std::clamp(order / 500 * vector_grain, vector_grain, most_probes);
}

// When a direct route costs less in float32 than in float64.
enum class Float32Gain { none, if_trusted, even_if_measured };
Float32Gain float32_gain(const Source& source, Side side, const Options& options);

// Whether measuring a Gram matrix's errors is cheap beside refining this many more pairs.
bool repays_measuring(const Source& source, Side side, Index pairs);

} // namespace prinax
