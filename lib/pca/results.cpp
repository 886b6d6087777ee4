#include "pca/results.hpp"

#include <cmath>

#include "base/error.hpp"
#include "linalg/basis.hpp"

namespace prinax {
namespace {

// Subtracting from 0 makes no -0.
void negate(double* values, Index count) {
    for (Index i = 0; i < count; ++i) values[i] = 0 - values[i];
}

// Whether the entry of largest magnitude is negative. Entries that rounding could reorder tie, and
// the first of them wins.
bool points_backwards(const double* axis, Index p, double tau) {
    double largest = 0;
    for (Index i = 0; i < p; ++i) largest = std::max(largest, std::abs(axis[i]));
    return *std::find_if(axis, axis + p,
                         [&](double v) { return std::abs(v) >= (1 - 10 * tau) * largest; }) < 0;
}

// A component is null if rounding the uncentred data could have made it.
Buffer<std::uint8_t> find_nulls(const Decomposition& found, const Standardisation& standard,
                                double n, double unit_roundoff) {
    const Index p = found.axes.rows();
    const Columns& columns = standard.columns;
    Buffer<double> noise(p); // the square of what rounding adds to each column's norm
    double worst = 0;
    for (Index i = 0; i < p; ++i) {
        const double scale = unit_roundoff * standard.frame.scale[i];
        const double mean = (columns.origin[i] + columns.offset[i]) * scale,
                     spread = columns.spread[i] * scale;
        noise[i] = std::min(n * (mean * mean + spread * spread), 0x1p900);
        worst = std::max(worst, noise[i]);
    }
    Buffer<std::uint8_t> nulls(found.axes.columns(), 1);
    for (Index j = 0; j < found.values.size(); ++j) {
        const double margin = found.values[j] - resolution * found.values[0];
        double along_axis = worst;
        if (margin * margin <= 2 * worst) {
            along_axis = 0;
            for (Index i = 0; i < p; ++i)
                along_axis += found.axes(i, j) * found.axes(i, j) * noise[i];
        }
        nulls[j] = margin <= 0 || margin * margin <= along_axis;
    }
    return nulls;
}

} // namespace

Results make_results(Decomposition& found, Standardisation standard, const Source& source,
                     const Options& options) {
    const Index p = source.columns(), k = found.axes.columns(), known = found.values.size();
    const auto n = static_cast<double>(source.rows());
    const double divisor = n - options.ddof, unit = standard.unit;
    const auto variance = [&](double squares) { return squares / divisor / unit / unit; };
    const auto ratio = [&](double squares) {
        return standard.total > 0 ? std::min(1.0, squares / standard.total) : 0;
    };
    if (!std::isfinite(variance(standard.total)))
        fail(Fault::data,
             "the variances overflow float64: scale the columns, or divide the data by a constant");

    const Contract contract = contract_for(source.type());
    if (known < k) complete_basis(found.axes, known, standard.empty);
    for (Index j = 0; j < k; ++j)
        if (points_backwards(found.axes.column(j), p, contract.tau)) {
            negate(found.axes.column(j), p);
            if (j < found.left.columns()) negate(found.left.column(j), found.left.rows());
        }

    Results results;
    results.rows = source.rows();
    results.total_weight = n;
    results.whole_columns = p;
    results.missing = options.missing;
    results.fill_value = options.fill_value;
    results.column_weights = Buffer<double>(p, 1.0);
    results.type = source.type();
    results.route = found.route;
    results.passes = source.passes();
    results.whiten = options.whiten;
    results.ddof = options.ddof;
    results.names = options.names;
    results.total_variance = variance(standard.total);
    results.tail = {variance(found.tail.sum), variance(found.tail.second),
                    variance(found.tail.third)};
    const Index left_out = std::min(source.rows(), p) - k;
    results.noise_variance = left_out > 0 ? results.tail.sum / static_cast<double>(left_out) : 0;

    results.null_components = find_nulls(found, standard, n, contract.unit);
    results.axes = std::move(found.axes);
    results.singular_values = Buffer<double>(k);
    results.variances = Buffer<double>(k);
    results.ratios = Buffer<double>(k);
    for (Index j = 0; j < k; ++j) {
        const double value = j < known ? found.values[j] : 0;
        results.singular_values[j] = value / unit;
        results.variances[j] = variance(value * value);
        results.ratios[j] = ratio(value * value);
    }

    // Each array of the standardisation becomes the result that is computed from it.
    for (Index j = 0; j < p; ++j) {
        const double deviation = standard.deviations[j], size = deviation * standard.frame.scale[j];
        standard.columns.origin[j] += standard.columns.offset[j];
        standard.deviations[j] = deviation * (deviation * (n / divisor));
        standard.frame.scale[j] = ratio(n * size * size);
        standard.empty[j] = standard.columns.spread[j] == 0;
    }
    results.means = std::move(standard.columns.origin);
    results.column_variances = std::move(standard.deviations);
    results.column_ratios = std::move(standard.frame.scale);
    results.constant_columns = std::move(standard.empty);
    results.center = std::move(standard.frame.origin);
    results.center_offset = std::move(standard.frame.offset);
    results.scales = std::move(standard.scales);
    return results;
}

} // namespace prinax
