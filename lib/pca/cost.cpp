#include "pca/cost.hpp"

#include "linalg/eigen.hpp"

namespace prinax {
namespace {

// A direct route holds this many matrices of its order, in at most half of the memory.
constexpr double direct_matrices = 4;

// What the Krylov route may spend, as a share of the direct route.
constexpr double krylov_share = 0.6;

// The allocations and meetings of threads in one pass.
constexpr double pass_overhead = 3e5;

// Measuring may fail, and is then wasted. So it must save this many times its cost.
constexpr double least_return = 1.25;

// A round trip in float32, as a share of one in float64.
constexpr double float32_round_trip = 0.6;

// float32 sums are not tried for a smaller eigenvalue, as a share of the largest.
constexpr double least_expected_value = 1e-7;

// Eigenvalue k as a share of the largest, if the variances fall as 1 / j. Sampling shrinks the last
// values of a nearly square matrix, down to the edge of Marchenko and Pastur's law.
double expected_value(Index k, Index lines) {
    const auto count = static_cast<double>(k);
    return std::pow(1 - std::sqrt(count / static_cast<double>(lines)), 2) / count;
}

double measuring_cost(const Source& source, Side side, double share_of_round_trip = 1) {
    constexpr double thin_products = 4, element_cost = 16;
    const auto order = static_cast<double>(source.order(side));
    const Index round_trips = probes_for(source.order(side)) / vector_grain;
    return static_cast<double>(round_trips) *
               (share_of_round_trip * source.costs().from(side).round_trip +
                thin_products * element_cost * order * order) +
           pass_overhead;
}

} // namespace

double direct_cost(const Source& source, Side side, Index components) {
    const auto order = static_cast<double>(source.order(side));
    if (direct_matrices * sizeof(double) * order * order > usable_memory() / 2) return HUGE_VAL;
    const Costs::Passes passes = source.costs().from(side);
    return std::min(passes.gram + eigen_cost(source.order(side), components),
                    passes.float32_gram +
                        eigen_cost(source.order(side), components, Precision::float32));
}

double krylov_step_cost(const Source& source, Side side, Index basis) {
    const auto order = static_cast<double>(source.order(side)), size = static_cast<double>(basis);
    // Each of two sweeps takes two thin products with the basis, at half the usual rate.
    const double orthogonalising = 8 * krylov_block * order * (size + 4 * krylov_block);
    const double ritz_pairs = 12 * size * size * size;
    return source.costs().from(side).round_trip + orthogonalising + ritz_pairs + pass_overhead;
}

double expected_krylov_cost(const Source& source, Side side, Index components) {
    const double share_of_digits = is_short_float(source.type()) ? 0.7 : 1;
    const double steps = 10 + 3.5 * static_cast<double>(components) / krylov_block;
    const Index mean_basis = 2 * components + 6 * krylov_block;
    return share_of_digits * steps * krylov_step_cost(source, side, mean_basis);
}

double krylov_budget(const Source& source, Side side, Index components) {
    return krylov_share * direct_cost(source, side, components) - source.costs().describe;
}

// From the side of the rows, k axes take 2 k / n times the Gram matrix's arithmetic, and in float32
// they are always measured, by a round trip over k / n of the data.
Float32Gain float32_gain(const Source& source, Side side, const Options& options) {
    const Costs::Passes passes = source.costs().from(side);
    const Index order = source.order(side);
    const Index wanted = options.fraction > 0     ? 0
                         : options.components > 0 ? options.components
                                                  : order;
    const Placement& place = source.census().place;
    const Index lines = side == Side::columns ? place.whole_rows : place.whole_columns;
    if (wanted > 0 && expected_value(wanted, lines) < least_expected_value)
        return Float32Gain::none;
    const double share =
        side == Side::rows ? static_cast<double>(wanted) / static_cast<double>(order) : 0;
    const double gain =
        (passes.gram - passes.float32_gram) * (1 + 2 * share) - share * passes.round_trip;
    if (gain > least_return * measuring_cost(source, side, float32_round_trip))
        return Float32Gain::even_if_measured;
    return gain > 0 ? Float32Gain::if_trusted : Float32Gain::none;
}

// Refining takes two products with the data for each pair. A round trip has vector_grain of those,
// at about half the rate.
bool repays_measuring(const Source& source, Side side, Index pairs) {
    const double refining =
        source.costs().from(side).round_trip / 2 * static_cast<double>(pairs) / vector_grain;
    return refining > least_return * measuring_cost(source, side);
}

} // namespace prinax
