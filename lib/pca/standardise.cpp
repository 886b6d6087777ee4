#include "pca/standardise.hpp"

#include <cmath>

#include "base/compensated_sum.hpp"
#include "base/error.hpp"

namespace prinax {
namespace {

void choose_centre(Standardisation& standard, const Options& options) {
    const Columns& columns = standard.columns;
    Frame& frame = standard.frame;
    for (Index j = 0; j < frame.origin.size(); ++j) {
        if (options.center_on_mean) {
            // Knuth's two-sum makes the origin the double nearest the mean, and loses nothing.
            const double a = columns.origin[j], b = columns.offset[j], sum = a + b,
                         b_part = sum - a;
            frame.origin[j] = sum;
            frame.offset[j] = (a - (sum - b_part)) + (b - b_part);
            standard.deviations[j] = columns.spread[j];
        } else {
            frame.origin[j] =
                options.center.empty() ? 0 : options.center[static_cast<std::size_t>(j)];
            frame.offset[j] = 0;
            standard.deviations[j] = std::hypot(columns.spread[j], standard.displacement(j));
        }
    }
}

void choose_scales(Standardisation& standard, double n, const Options& options) {
    if (!options.unit_variance) {
        if (options.scale.empty())
            std::ranges::fill(standard.scales, 1.0);
        else
            std::ranges::copy(options.scale, standard.scales.begin());
        return;
    }
    const double correction = std::sqrt(n / (n - options.ddof));
    for (Index j = 0; j < standard.scales.size(); ++j) {
        const double scale =
            standard.columns.spread[j] > 0 ? standard.deviations[j] * correction : 1;
        if (!std::isfinite(scale)) fail_variance_overflow(j);
        if (!std::isfinite(1 / scale))
            fail(Fault::data, "the standard deviation of column ", Position{j}, ", ", scale,
                 ", is too small to divide by");
        standard.scales[j] = scale;
    }
}

} // namespace

Standardisation standardise(Columns columns, Index rows, const Options& options) {
    const Index p = columns.origin.size();
    const auto n = static_cast<double>(rows);
    Standardisation standard{.columns = std::move(columns),
                             .frame = {Buffer<double>(p), Buffer<double>(p), Buffer<double>(p)},
                             .unit = 1,
                             .scales = Buffer<double>(p),
                             .deviations = Buffer<double>(p),
                             .empty = Buffer<std::uint8_t>(p),
                             .live_columns = 0,
                             .total = 0,
                             .rank_bound = 0};
    choose_centre(standard, options);
    choose_scales(standard, n, options);

    double largest = 0;
    for (Index j = 0; j < p; ++j) {
        const double size = standard.deviations[j] / standard.scales[j];
        if (!std::isfinite(size)) fail_variance_overflow(j);
        largest = std::max(largest, size);
    }
    standard.unit = normaliser(largest);

    CompensatedSum total; // what the components leave of it is the noise variance

    for (Index j = 0; j < p; ++j) {
        standard.frame.scale[j] =
            standard.deviations[j] == 0 ? 0 : standard.unit / standard.scales[j];
        standard.empty[j] = standard.frame.scale[j] == 0;
        standard.live_columns += !standard.empty[j];
        if (!std::isfinite(standard.frame.scale[j]))
            fail(Fault::data, "column ", Position{j}, " is too small to be divided by its scale, ",
                 standard.scales[j]);
        const double size = standard.deviations[j] * standard.frame.scale[j];
        total.add(n * size * size);
    }
    standard.total = total.value();
    standard.rank_bound = std::min(standard.live_columns, rows - (options.center_on_mean ? 1 : 0));
    return standard;
}

// Moving from the mean to another centre adds a positive semidefinite term, so nothing cancels.
void recentre(Matrix& scatter, const Buffer<double>& unit, const Standardisation& standard,
              const Buffer<double>& factors, Index rows) {
    const Index p = scatter.rows();
    Buffer<double> rescale(p), shift(p);
    for (Index j = 0; j < p; ++j) {
        rescale[j] = standard.columns.spread[j] > 0 ? factors[j] / unit[j] : 0;
        shift[j] = standard.displacement(j) * factors[j];
        const double rescale_j = rescale[j], shift_j = static_cast<double>(rows) * shift[j];
        double* const column = scatter.column(j);
        for (Index i = 0; i <= j; ++i)
            column[i] = column[i] * rescale[i] * rescale_j + shift[i] * shift_j;
    }
}

} // namespace prinax
