#include "pca/results.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "linalg/basis.hpp"

namespace prinax {
namespace {

// Subtracting from 0 makes no -0.
void negate(double* values, Index count) {
    for (Index i = 0; i < count; ++i) values[i] = 0 - values[i];
}

// A component is null if rounding the uncentred data could have made it.
Buffer<std::uint8_t> find_nulls(const Decomposition& found, const Standardisation& standard,
                                const Census& census) {
    Group* const slices = census.place.over(Split::columns);
    const Buffer<double> noise = rounding_noise(standard, census);
    const double worst = maximum_over(slices, noise.empty() ? 0 : *std::ranges::max_element(noise));
    const auto margin = [&](Index j) { return found.values[j] - resolution * found.values[0]; };
    Buffer<double> along_axis(found.values.size(), 0.0);
    for (Index j = 0; j < along_axis.size(); ++j)
        for (Index i = 0; i < noise.size() && margin(j) * margin(j) <= 2 * worst; ++i)
            along_axis[j] += found.axes(i, j) * found.axes(i, j) * noise[i];
    sum_over(slices, along_axis);

    Buffer<std::uint8_t> nulls(found.axes.columns(), 1);
    for (Index j = 0; j < along_axis.size(); ++j)
        nulls[j] = margin(j) <= 0 || (along_axis[j] > 0 && margin(j) * margin(j) <= along_axis[j]);
    return nulls;
}

} // namespace

void choose_signs(Matrix& axes, Matrix& left, double tau, Group* slices) {
    const Index p = axes.rows(), k = axes.columns();
    Buffer<double> values(k, 0.0);
    for (Index j = 0; j < k; ++j)
        for (Index i = 0; i < p; ++i) values[j] = std::max(values[j], std::abs(axes(i, j)));
    maximum_over(slices, values);

    // An odd vote is for a change of sign, and an earlier rank's vote is larger.
    const double vote = slices ? 2 * (slices->size() - slices->rank()) : 0;
    for (Index j = 0; j < k; ++j) {
        const double* const axis = axes.column(j);
        const double* const first = std::find_if(
            axis, axis + p, [&](double v) { return std::abs(v) >= (1 - 10 * tau) * values[j]; });
        values[j] = first == axis + p ? 0 : vote + (*first < 0);
    }
    maximum_over(slices, values);
    for (Index j = 0; j < k; ++j)
        if (static_cast<Index>(values[j]) % 2 == 1) {
            negate(axes.column(j), p);
            if (j < left.columns()) negate(left.column(j), left.rows());
        }
}

Buffer<double> rounding_noise(const Standardisation& standard, const Census& census) {
    const Columns& columns = standard.columns;
    Buffer<double> noise(columns.size());
    for (Index i = 0; i < noise.size(); ++i) {
        const double scale = contract_for(census.type).unit * standard.frame.scale[i];
        const double mean = (columns.origin[i] + columns.offset[i]) * scale,
                     spread = columns.spread[i] * scale;
        noise[i] = std::min(census.weight * (mean * mean + spread * spread), 0x1p900);
    }
    return noise;
}

Results make_results(Decomposition& found, Standardisation standard, const Census& census,
                     int passes, const Options& options) {
    const Index p = found.axes.rows(), k = found.axes.columns(), known = found.values.size();
    const Placement& place = census.place;
    const double n = census.weight;
    const double divisor = census.divisor(options.ddof), unit = standard.unit;
    const auto variance = [&](double squares) { return squares / divisor / unit / unit; };
    const auto ratio = [&](double squares) {
        return standard.total > 0 ? std::min(1.0, squares / standard.total) : 0;
    };
    if (!std::isfinite(variance(standard.total)))
        fail(Fault::data, Reason::overflow, "the variances overflow float64: ",
             Advice{"scale the columns, or divide the data by a constant"});

    if (known < k) {
        complete_basis(found.axes, known, standard.coordinates, available_threads(options.threads),
                       place.over(Split::columns));
        // LAPACK's part in that may round differently on each rank.
        if (Group* const copies = place.over(Split::rows)) copies->broadcast(found.axes);
    }
    choose_signs(found.axes, found.left, contract_for(census.type).tau, place.over(Split::columns));

    Results results;
    results.rows = census.rows;
    results.dropped_rows = census.dropped_rows;
    results.total_weight = n;
    results.unit_weight = census.unit_weight();
    results.whole_columns = place.whole_columns;
    results.first_column = place.first_column;
    results.slice = place.split == Split::columns;
    results.missing = options.missing;
    results.fill_value = options.fill_value;
    results.column_weights = options.column_weights.empty()
                                 ? Buffer<double>(p, 1.0)
                                 : Buffer<double>(options.column_weights);
    results.type = census.type;
    results.route = found.route;
    results.passes = passes;
    results.whiten = options.whiten;
    results.centering = options.centering();
    results.scaling = options.scaling();
    results.ddof = options.ddof;
    results.names = options.names;
    results.total_variance = variance(standard.total);
    results.tail = {variance(found.tail.sum), variance(found.tail.second),
                    variance(found.tail.third)};
    const Index left_out = census.most_components() - k;
    results.noise_variance = left_out > 0 ? results.tail.sum / static_cast<double>(left_out) : 0;

    results.null_components = find_nulls(found, standard, census);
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

    results.constant_columns = Buffer<std::uint8_t>(p);
    // Each array of the standardisation becomes the result that is computed from it.
    for (Index j = 0; j < p; ++j) {
        const double deviation = standard.deviations[j], size = deviation * standard.frame.scale[j];
        standard.columns.origin[j] += standard.columns.offset[j];
        standard.deviations[j] = deviation * (deviation * (n / divisor));
        standard.frame.scale[j] = ratio(n * size * size);
        results.constant_columns[j] =
            standard.columns.spread[j] == 0 && results.column_weights[j] > 0;
    }
    results.means = std::move(standard.columns.origin);
    results.column_variances = std::move(standard.deviations);
    results.column_ratios = std::move(standard.frame.scale);

    results.center = std::move(standard.frame.origin);
    results.center_offset = std::move(standard.frame.offset);
    results.scales = std::move(standard.scales);
    return results;
}

} // namespace prinax
