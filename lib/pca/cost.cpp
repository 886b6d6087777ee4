#include "pca/cost.hpp"

#include <cmath>

#include "kernels/integer_gram.hpp"
#include "linalg/eigen.hpp"

namespace prinax {
namespace {

// Each is per element of the data, or per stored entry, and was fitted to timings on Zen 4.
constexpr double describe_cost = 40;
constexpr double round_trip_step_cost = 28;
constexpr double packed_step_cost = 44;
constexpr double sparse_step_cost = 100;

// Beside the rate in float64.
double gram_rate(const Source& source) {
    const std::optional<View> x = source.dense();
    if (!x) return 1;
    if (has_integer_gram(*x) && !source.roots()) return integer_gram_rate(*x);
    return is_short_float(x->type) ? 2 : 1;
}

// Data that are not in memory are taken to come at about 1 GB/s.
double fetch_cost(const Source& source) {
    return source.resident() ? 0
                             : 50 * static_cast<double>(source.entries() * bytes_in(source.type()));
}

} // namespace

double direct_cost(const Source& source, Side side, Index components) {
    const auto order = static_cast<double>(source.order(side));
    if (4 * 8 * order * order > usable_memory() / 2) return HUGE_VAL;
    const double elements = static_cast<double>(source.rows()) *
                            static_cast<double>(source.census().place.whole_columns);
    return elements * (order / 2 / gram_rate(source) + 8) + fetch_cost(source) +
           eigen_cost(source.order(side), components);
}

double krylov_step_cost(const Source& source, Side side, Index basis) {
    const auto order = static_cast<double>(source.order(side)), size = static_cast<double>(basis);
    const std::optional<View> x = source.dense();
    const bool round_trips = x && suits_round_trips(side == Side::columns ? *x : x->transposed());
    const double pass = static_cast<double>(source.entries()) * (round_trips ? round_trip_step_cost
                                                                 : x         ? packed_step_cost
                                                                             : sparse_step_cost);
    const double edges =
        x ? 0 : 40 * krylov_block * static_cast<double>(source.rows() + source.columns());
    return pass + fetch_cost(source) + edges +
           8 * krylov_block * order * (size + 4 * krylov_block) + 12 * size * size * size + 3e5;
}

double expected_krylov_cost(const Source& source, Side side, Index components) {
    const double digits = is_short_float(source.type()) ? 0.7 : 1;
    const double steps = digits * (10 + 3.5 * static_cast<double>(components) / krylov_block);
    return steps * krylov_step_cost(source, side, 2 * components + 6 * krylov_block);
}

double krylov_budget(const Source& source, Side side, Index components) {
    return 0.45 * direct_cost(source, side, components) -
           describe_cost * static_cast<double>(source.entries());
}

} // namespace prinax
