#include "pca/plan.hpp"

#include "pca/cost.hpp"

namespace prinax {
namespace {

// A Gram matrix of up to this order, with all its workspace, fits in one thread's 16 MiB.
constexpr Index small_order = 512;

// A fraction may need only a few components, and the Krylov route soon sees if it does not.
Index expected_components(const Options& options) {
    return options.fraction > 0 ? krylov_block : options.components;
}

} // namespace

Side choose_side(const Source& source, Route route) {
    const Costs costs = source.costs();
    if (std::isinf(costs.from_rows.gram)) return Side::columns;
    if (std::isinf(costs.from_columns.gram)) return Side::rows;
    const Side smaller = source.rows() >= source.columns() ? Side::columns : Side::rows;
    if (route != Route::covariance && route != Route::gram) return smaller;
    const Side named = route == Route::covariance ? Side::columns : Side::rows;
    return source.order(named) <= std::max(small_order, source.order(smaller)) ? named : smaller;
}

Side choose_krylov_side(const Source& source, const Options& options) {
    const Side smaller = choose_side(source, Route::automatic),
               larger = smaller == Side::columns ? Side::rows : Side::columns;
    const auto cost = [&](Side side) {
        return expected_krylov_cost(source, side, expected_components(options));
    };
    return source.order(smaller) >= small_order && cost(larger) < cost(smaller) ? larger : smaller;
}

double krylov_allowance(const Source& source, const Options& options) {
    const Index components = expected_components(options);
    if ((options.route != Route::automatic && options.route != Route::krylov) || components == 0)
        return 0;
    const double budget = krylov_budget(source, choose_side(source, Route::automatic), components);
    const bool promising =
        options.route == Route::krylov ||
        expected_krylov_cost(source, choose_krylov_side(source, options), components) <= budget;
    const double own = promising ? budget : 0;
    Group* const group = source.census().place.group; // whose machines may differ
    return group ? group->from_leader(own) : own;
}

} // namespace prinax
