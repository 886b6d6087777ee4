#include "pca/plan.hpp"

#include "linalg/eigen.hpp"
#include "pca/cost.hpp"
#include "pca/spectrum.hpp"
#include "source/dense_source.hpp"

namespace prinax {
namespace {

// A Gram matrix of up to this order, with all its workspace, fits in one thread's 16 MiB.
constexpr Index small_order = 512;

// A sample is worth its cost if it is at most this share of the data.
constexpr Index data_per_sample = 12;

// The values of a per-column option that go with a sample of the columns.
Buffer<double> sample_of(std::span<const double> values, Index count) {
    if (values.empty()) return {};
    const View sample = sample_rows(view_of(values.data(), std::ssize(values), 1, 1, 1), count);
    Buffer<double> result(sample.rows);
    for (Index i = 0; i < sample.rows; ++i) result[i] = sample(i, 0);
    return result;
}

bool weights_suit_float32(const Source& source, const RowWeights* weights) {
    const double mean_weight = source.census().weight / static_cast<double>(source.rows());
    return mean_weight > 0x1p-40 && mean_weight < 0x1p20 && !(weights && weights->faint);
}

} // namespace

Side choose_side(const Source& source, Route route) {
    if (const std::optional<Side> only = source.only_side()) return *only;
    const Side smaller = source.rows() >= source.columns() ? Side::columns : Side::rows;
    if (route != Route::covariance && route != Route::gram) return smaller;
    const Side named = route == Route::covariance ? Side::columns : Side::rows;
    return source.order(named) <= std::max(small_order, source.order(smaller)) ? named : smaller;
}

Side choose_krylov_side(const Source& source) {
    const Side smaller = choose_side(source, Route::automatic);
    const std::optional<View> x = source.dense();
    if (!x || source.order(smaller) < small_order) return smaller;
    return suits_round_trips(*x)                ? Side::columns
           : suits_round_trips(x->transposed()) ? Side::rows
                                                : smaller;
}

double krylov_allowance(const Source& source, const Options& options) {
    if (options.route != Route::automatic && options.route != Route::krylov) return 0;
    // A fraction may need only a few components, and the route soon sees if it does not.
    const Index components = options.fraction > 0 ? krylov_block : options.components;
    if (components == 0) return 0;
    const double budget = krylov_budget(source, choose_side(source, Route::automatic), components);
    return options.route == Route::krylov ||
                   expected_krylov_cost(source, choose_krylov_side(source), components) <= budget
               ? budget
               : 0;
}

Precision choose_arithmetic(const Source& source, const Options& options, Side side) {
    const std::optional<View> x = source.dense();
    if (!x || !is_short_float(x->type) || !weights_suit_float32(source, options.row_weights) ||
        options.route == Route::svd)
        return Precision::float64;
    const View a = side == Side::columns ? *x : x->transposed();

    // Four rows for each component show its variance to within a small factor.
    const Index affordable = a.rows / data_per_sample;
    const Index wanted = options.components > 0 ? options.components : a.columns;
    const Index size = options.fraction > 0 ? std::min({affordable, 4 * wanted + 64, small_order})
                                            : 4 * wanted + 64;
    if (size > affordable || size < 64) return Precision::float64;

    const View rows = sample_rows(a, size);
    DenseSource sample(side == Side::columns ? rows : rows.transposed(), source.threads());
    Options sampled = options;
    sampled.ddof = 0;
    Buffer<double> center, scale, weights;
    RowWeights row_weights;
    if (side == Side::rows) {
        sampled.center = (center = sample_of(options.center, size)).span();
        sampled.scale = (scale = sample_of(options.scale, size)).span();
        sampled.column_weights = (weights = sample_of(options.column_weights, size)).span();
    } else if (options.row_weights) {
        row_weights = RowWeights::with_roots(sample_of(options.row_weights->roots.span(), size));
        sampled.row_weights = &row_weights;
    }
    sample.weigh(sampled.row_weights, sampled.column_weights);
    if (sample.census().components() == 0) return Precision::float64;
    const Progress silence;

    try {
        FirstPass first =
            first_pass(sample, sampled, choose_side(sample, Route::automatic), Precision::float32);
        if (first.problem.standard.rank_bound == 0) return Precision::float64;
        Buffer<double> values =
            SymmetricEigen(std::move(first.gram), source.threads()).values().copy();
        values.truncate(std::min(choose_components(options, values.span(), a.columns),
                                 first.problem.standard.rank_bound));
        // A sample spreads the values out, so it is judged a little more kindly than the whole.
        Trust trust = trust_in(Precision::float32, Type::float32);
        trust.value *= 0.75;
        return within(trust, values.span(), first) ? Precision::float32 : Precision::float64;
    } catch (const Error& error) {
        // The pass over all the data will name the right row and column.
        if (error.fault() != Fault::data) throw;
        return Precision::float64;
    }
}

} // namespace prinax
