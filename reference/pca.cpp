#include "reference/pca.hpp"

#include <algorithm>
#include <cmath>

#include "reference/svd.hpp"

namespace reference {
namespace {

Real weight_at(const std::vector<double>& weights, Size index) {
    return weights.empty() ? 1 : weights[index];
}

Real mean_about(std::span<const Real> values, const Vector& weights, Real origin) {
    Real total = 0;
    for (Size i = 0; i < std::ssize(values); ++i) total += weights[i] * (values[i] - origin);
    return total / sum(weights);
}

Real squares_about(std::span<const Real> values, const Vector& weights, Real origin, Real offset) {
    Real total = 0;
    for (Size i = 0; i < std::ssize(values); ++i) {
        const Real deviation = (values[i] - origin) - offset;
        total += weights[i] * deviation * deviation;
    }
    return total;
}

// Weights that count rows lose ddof, and smaller ones lose ddof times their own weighted mean.
Real divisor(const Vector& weights, const Options& options) {
    return sum(weights) - options.ddof * std::min<Real>(1, mean_about(weights, weights, 0));
}

Column describe(const Matrix& x, Size j, const Vector& weights, const Options& options) {
    const std::span<const Real> values = x.column(j);
    Column column{};
    column.weight = weight_at(options.column_weights, j);
    column.norm = std::sqrt(squares_about(values, weights, 0, 0));
    column.constant = std::ranges::count(values, values[0]) == x.rows();

    // Centre twice. The first mean is rounded at the size of the data, and the second, of what that
    // leaves, at the size of their spread.
    column.origin = column.constant ? values[0] : mean_about(values, weights, 0);
    column.offset = mean_about(values, weights, column.origin);
    column.mean = column.origin + column.offset;
    const bool on_mean = options.center && options.center_vector.empty();
    if (!on_mean) {
        column.origin = options.center_vector.empty() ? 0 : options.center_vector[j];
        column.offset = 0;
    }

    // A column that is to be scaled is constant if it is within eight roundings of its mean.
    const Real squares = squares_about(values, weights, column.origin, column.offset);
    if (on_mean && options.scale && options.scale_vector.empty() &&
        std::sqrt(squares / sum(weights)) <= 8 * options.roundoff * std::abs(column.mean))
        column.constant = true;
    column.variance = on_mean && column.constant ? 0 : squares / divisor(weights, options);
    column.scale = options.scale && !column.constant ? std::sqrt(column.variance) : 1;
    if (!options.scale_vector.empty()) column.scale = options.scale_vector[j];
    return column;
}

constexpr Column masked_column{.mean = 0,
                               .origin = 0,
                               .offset = 0,
                               .scale = 1,
                               .weight = 0,
                               .variance = 0,
                               .norm = 0,
                               .constant = true};

struct Selection {
    std::vector<Size> rows;
    std::vector<Size> columns;
    Size dropped_rows = 0;
};

Selection select(const Matrix& x, const Options& options) {
    const auto gap = [&](Size i, Size j) { return options.drop && std::isnan(x(i, j)); };
    Selection used;
    for (Size i = 0; i < x.rows(); ++i)
        if (weight_at(options.row_weights, i) > 0) used.rows.push_back(i);
    for (Size j = 0; j < x.columns(); ++j)
        if (weight_at(options.column_weights, j) > 0 &&
            !std::ranges::all_of(used.rows, [&](Size i) { return gap(i, j); }))
            used.columns.push_back(j);
    used.dropped_rows = static_cast<Size>(std::erase_if(used.rows, [&](Size i) {
        return std::ranges::any_of(used.columns, [&](Size j) { return gap(i, j); });
    }));
    return used;
}

} // namespace

Matrix standardise(const Matrix& x, const std::vector<Column>& columns) {
    return tabulate(x.rows(), x.columns(), [&](Size i, Size j) {
        const Column& c = columns[j];
        return c.weight > 0 ? ((x(i, j) - c.origin) - c.offset) / c.scale * c.weight : 0;
    });
}

Pca pca(const Matrix& all, const Options& options) {
    const Selection used = select(all, options);
    const Matrix x = rows_of(all, used.rows);
    Vector weights;
    for (const Size i : used.rows) weights.push_back(weight_at(options.row_weights, i));

    Pca result{};
    result.rows = used.rows;
    result.dropped_rows = used.dropped_rows;
    result.total_weight = sum(weights);
    result.divisor = divisor(weights, options);
    result.columns.assign(x.columns(), masked_column);
    for (const Size j : used.columns) result.columns[j] = describe(x, j, weights, options);
    result.standardised = standardise(x, result.columns);
    for (Size i = 0; i < x.rows(); ++i) {
        const Real root = std::sqrt(weights[i]);
        for (const Size j : used.columns)
            result.standardised(i, j) *= result.columns[j].variance > 0 ? root : 0;
    }

    // X = U D V'. The axes are V, and the scores X V = U D have variances D^2 / divisor.
    Svd factors = options.axes ? svd(result.standardised)
                               : Svd{{}, options.values_alone(result.standardised), {}};
    factors.values.resize(std::min(used.rows.size(), used.columns.size()));
    if (options.axes) result.axes = tabulate(x.columns(), std::ssize(factors.values), factors.v);
    // Weights count as rows, and repeated rows have further components of no variance.
    const Real rows =
        std::max<Real>(std::ssize(used.rows) * options.repeats, std::floor(result.total_weight));
    factors.values.resize(static_cast<std::size_t>(std::min<Real>(rows, used.columns.size())));
    result.singular_values = std::move(factors.values);
    for (const Real value : result.singular_values)
        result.variances.push_back(value * value / result.divisor);
    result.total_variance = sum(result.variances);
    return result;
}

} // namespace reference
