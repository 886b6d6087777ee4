#include "reference/pca.hpp"

#include <algorithm>
#include <cmath>

#include "reference/svd.hpp"

namespace reference {
namespace {

Real mean_about(std::span<const Real> values, Real origin) {
    Real total = 0;
    for (const Real value : values) total += value - origin;
    return total / static_cast<Real>(values.size());
}

Column describe(const Matrix& x, Size j, const Options& options, Real divisor) {
    const std::span<const Real> values = x.column(j);
    Column column{};
    column.norm = norm(values);
    column.constant = std::ranges::count(values, values[0]) == x.rows();

    // Centre twice. The first mean is rounded at the size of the data, and the second, of what that
    // leaves, at the size of their spread.
    column.origin = column.constant ? values[0] : mean_about(values, 0);
    column.offset = mean_about(values, column.origin);
    column.mean = column.origin + column.offset;
    if (!options.center || !options.center_vector.empty()) {
        column.origin = options.center_vector.empty() ? 0 : options.center_vector[j];
        column.offset = 0;
    }

    for (const Real value : values) {
        const Real deviation = (value - column.origin) - column.offset;
        column.variance += deviation * deviation / divisor;
    }
    column.scale = options.scale && !column.constant ? std::sqrt(column.variance) : 1;
    if (!options.scale_vector.empty()) column.scale = options.scale_vector[j];
    return column;
}

} // namespace

Matrix standardise(const Matrix& x, const std::vector<Column>& columns) {
    return tabulate(x.rows(), x.columns(), [&](Size i, Size j) {
        return ((x(i, j) - columns[j].origin) - columns[j].offset) / columns[j].scale;
    });
}

Pca pca(const Matrix& x, const Options& options) {
    Pca result{};
    result.divisor = static_cast<Real>(x.rows()) - options.ddof;
    for (Size j = 0; j < x.columns(); ++j)
        result.columns.push_back(describe(x, j, options, result.divisor));
    result.standardised = standardise(x, result.columns);

    // X = U D V'. The axes are V, and the scores X V = U D have variances D^2 / (n - ddof).
    Svd factors = svd(result.standardised);
    result.axes = std::move(factors.v);
    result.singular_values = std::move(factors.values);
    for (const Real value : result.singular_values)
        result.variances.push_back(value * value / result.divisor);
    result.total_variance = sum(result.variances);
    return result;
}

} // namespace reference
