#include "pca/standardise.hpp"

#include <cmath>

#include "base/compensated_sum.hpp"
#include "base/error.hpp"

namespace prinax {
namespace {

void choose_centre(Standardisation& standard, const Options& options) {
    const Columns& columns = standard.columns;
    Frame& frame = standard.frame;
    for (Index j = 0; j < columns.size(); ++j) {
        if (options.center_on_mean || options.column_weight(j) == 0) {
            renormalise(frame.origin[j] = columns.origin[j], frame.offset[j] = columns.offset[j]);
            standard.deviations[j] = columns.spread[j];
        } else {
            frame.origin[j] =
                options.center.empty() ? 0 : options.center[static_cast<std::size_t>(j)];
            frame.offset[j] = 0;
            standard.deviations[j] = std::hypot(columns.spread[j], standard.displacement(j));
        }
    }
}

void choose_scales(Standardisation& standard, const Census& census, const Options& options) {
    if (!options.unit_variance) {
        if (options.scale.empty())
            std::ranges::fill(standard.scales, 1.0);
        else
            std::ranges::copy(options.scale, standard.scales.begin());
        return;
    }
    const double correction = std::sqrt(census.weight / census.divisor(options.ddof));
    for (Index j = 0; j < standard.scales.size(); ++j) {
        const double scale =
            standard.columns.spread[j] > 0 ? standard.deviations[j] * correction : 1;
        if (!std::isfinite(scale)) fail_variance_overflow(census.place.column(j));
        if (!std::isfinite(1 / scale))
            fail(Fault::data, "the standard deviation of column ", census.place.column(j), ", ",
                 scale, ", is too small to divide by");
        standard.scales[j] = scale;
    }
}

} // namespace

Standardisation standardise(Columns columns, const Census& census, const Options& options) {
    const Index p = columns.size();
    Group* const slices = census.place.over(Split::columns);
    for (Index j = 0; j < p && !options.column_weights.empty(); ++j)
        if (options.column_weight(j) == 0)
            columns.origin[j] = columns.offset[j] = columns.spread[j] = 0;
    Standardisation standard{.columns = std::move(columns),
                             .frame = {Buffer<double>(p), Buffer<double>(p), Buffer<double>(p)},
                             .unit = 1,
                             .scales = Buffer<double>(p),
                             .deviations = Buffer<double>(p),
                             .coordinates = Buffer<Coordinate>(p),
                             .live_columns = 0,
                             .total = 0,
                             .rank_bound = 0};
    choose_centre(standard, options);
    choose_scales(standard, census, options);

    double largest = 0;
    for (Index j = 0; j < p; ++j) {
        const double size = standard.deviations[j] / standard.scales[j] * options.column_weight(j);
        if (!std::isfinite(size)) fail_variance_overflow(census.place.column(j));
        largest = std::max(largest, size);
    }
    standard.unit = normaliser(maximum_over(slices, largest));

    CompensatedSum total; // what the components leave of it is the noise variance

    for (Index j = 0; j < p; ++j) {
        const double weight = options.column_weight(j);
        standard.frame.scale[j] =
            standard.deviations[j] == 0 ? 0 : standard.unit * weight / standard.scales[j];
        standard.coordinates[j] = weight == 0                    ? Coordinate::masked
                                  : standard.frame.scale[j] == 0 ? Coordinate::empty
                                                                 : Coordinate::live;
        standard.live_columns += standard.live(j);
        if (!std::isfinite(standard.frame.scale[j]))
            fail(Fault::data, "column ", census.place.column(j),
                 " is too small to be divided by its scale, ", standard.scales[j]);
        const double size = standard.deviations[j] * standard.frame.scale[j];
        total.add(census.weight * size * size);
    }
    standard.total = sum_over(slices, total.value());
    standard.live_columns = place_in(slices, standard.live_columns).all;
    standard.rank_bound =
        std::min(standard.live_columns, census.rows - (options.center_on_mean ? 1 : 0));
    return standard;
}

// Moving from the mean to another centre adds a positive semidefinite term, so nothing cancels.
void recentre(Matrix& scatter, const Buffer<double>& unit, const Standardisation& standard,
              const Buffer<double>& factors, double total_weight) {
    const Index p = scatter.rows();
    Buffer<double> rescale(p), shift(p);
    for (Index j = 0; j < p; ++j) {
        rescale[j] = standard.columns.spread[j] > 0 ? factors[j] / unit[j] : 0;
        shift[j] = standard.displacement(j) * factors[j];
        const double rescale_j = rescale[j], shift_j = total_weight * shift[j];
        double* const column = scatter.column(j);
        for (Index i = 0; i <= j; ++i)
            column[i] = column[i] * rescale[i] * rescale_j + shift[i] * shift_j;
    }
}

} // namespace prinax
