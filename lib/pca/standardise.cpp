#include "pca/standardise.hpp"

#include <cmath>

#include "base/compensated_sum.hpp"
#include "base/error.hpp"

namespace prinax {
namespace {

// The work on one column costs about this many multiply-adds.
constexpr double column_cost = 256;

// Scaling would magnify a column that varies only by rounding, such as a sum of shares, into noise
// as large as the data. So if its spread is within this many roundings of its mean, it is constant.
constexpr double roundings_in_constant = 8;

bool varies(const Columns& columns, Index j, const Census& census, const Options& options) {
    const double rounding =
        contract_for(census.type).unit * std::abs(columns.origin[j] + columns.offset[j]);
    return columns.spread[j] >
           (options.unit_variance && options.center_on_mean ? roundings_in_constant * rounding : 0);
}

// What a column is divided by, given its root mean square about the centre, or 0 if it is constant.
double scale_of(Index j, double deviation, const Census& census, const Options& options) {
    if (!options.unit_variance) return options.scale.empty() ? 1 : options.scale.data()[j];
    return deviation > 0 ? deviation * std::sqrt(census.weight / census.divisor(options.ddof)) : 1;
}

// Sets a column's centre, deviation and scale. Returns its root mean square once it is centred,
// scaled and weighted, before Standardisation::unit is applied.
double centre_and_scale(Standardisation& standard, Index j, const Census& census,
                        const Options& options) {
    Columns& columns = standard.columns;
    Frame& frame = standard.frame;
    const double weight = options.column_weight(j);
    if (weight == 0) columns.origin[j] = columns.offset[j] = 0;
    if (weight == 0 || !varies(columns, j, census, options)) columns.spread[j] = 0;

    double& deviation = standard.deviations[j];
    if (options.center_on_mean || weight == 0) {
        renormalise(frame.origin[j] = columns.origin[j], frame.offset[j] = columns.offset[j]);
        deviation = columns.spread[j];
    } else {
        frame.origin[j] = options.center.empty() ? 0 : options.center.data()[j];
        frame.offset[j] = 0;
        deviation = std::hypot(columns.spread[j], standard.displacement(j));
    }
    const double scale = standard.scales[j] =
        scale_of(j, columns.spread[j] > 0 ? deviation : 0, census, options);
    return options.unit_variance || !options.scale.empty() ? deviation / scale * weight
                                                           : deviation * weight;
}

// Names the first column whose scale or size is out of range.
void require_scalable(const Standardisation& standard, const Census& census,
                      const Options& options) {
    for (Index j = 0; j < standard.scales.size(); ++j) {
        const double scale = standard.scales[j];
        if (options.unit_variance && !std::isfinite(1 / scale))
            fail(Fault::data, "the standard deviation of column ", census.place.column(j), ", ",
                 scale, ", is too small to divide by");
        if (!std::isfinite(scale) ||
            !std::isfinite(standard.deviations[j] / scale * options.column_weight(j)))
            fail_variance_overflow(census.place.column(j));
    }
}

// What a run of columns adds to the whole.
struct Totals {
    double largest = 0;
    bool in_range = true;
    bool fits_float32 = true;
    Index live = 0;
    CompensatedSum squares = {}; // what the components leave of it is the noise variance
};

// Runs are of a fixed length, so that the sums do not depend on the threads.
template <class Visit>
Totals over_columns(Index p, int threads, const Visit& visit) {
    constexpr Index run = 4096;
    const auto over_run = [&](Index task) {
        Totals totals;
        for (Index j = task * run; j < std::min(p, (task + 1) * run); ++j) visit(j, totals);
        return totals;
    };
    if (p <= run) return over_run(0);
    Buffer<Totals> runs(ceil_div(p, run));
    // Each thread takes neighbouring runs, so that no two first touch the same page.
    const int parts = threads_for(column_cost * static_cast<double>(p), threads);
    parallel_for(parts, parts, [&](Index part, int) {
        const Range mine = share(runs.size(), part, parts);
        for (Index task = mine.first; task < mine.end(); ++task) runs[task] = over_run(task);
    });
    Totals all;
    for (const Totals& totals : runs) {
        all.largest = std::max(all.largest, totals.largest);
        all.in_range &= totals.in_range;
        all.fits_float32 &= totals.fits_float32;
        all.live += totals.live;
        all.squares.add(totals.squares.value());
    }
    return all;
}

} // namespace

double centred_column_factor(const Columns& columns, Index j, const Census& census,
                             const Options& options) {
    if (!varies(columns, j, census, options)) return 0;
    return options.column_weight(j) / scale_of(j, columns.spread[j], census, options);
}

Standardisation standardise(Columns columns, const Census& census, const Options& options,
                            int threads) {
    const Index p = columns.size();
    Group* const slices = census.place.over(Split::columns);
    Standardisation standard{.columns = std::move(columns),
                             .frame = {Buffer<double>(p), Buffer<double>(p), Buffer<double>(p)},
                             .unit = 1,
                             .scales = Buffer<double>(p),
                             .deviations = Buffer<double>(p),
                             .coordinates = Buffer<Coordinate>(p),
                             .live_columns = 0,
                             .total = 0,
                             .rank_bound = 0,
                             .fits_float32 = false};
    const Totals sizes = over_columns(p, threads, [&](Index j, Totals& totals) {
        const double size = centre_and_scale(standard, j, census, options);
        totals.largest = std::max(totals.largest, size);
        totals.in_range &= std::isfinite(size) && std::isnormal(standard.scales[j]);
    });
    if (!sizes.in_range) require_scalable(standard, census, options);
    standard.unit = normaliser(maximum_over(slices, sizes.largest));

    const Totals framed = over_columns(p, threads, [&](Index j, Totals& totals) {
        const double weight = options.column_weight(j), deviation = standard.deviations[j];
        const double scale = standard.frame.scale[j] =
            deviation == 0 ? 0 : standard.unit * weight / standard.scales[j];
        standard.coordinates[j] = weight == 0  ? Coordinate::masked
                                  : scale == 0 ? Coordinate::empty
                                               : Coordinate::live;
        totals.live += standard.live(j);
        totals.in_range &= std::isfinite(scale);
        totals.fits_float32 &= !standard.live(j) || (moderate(scale) && deviation < 0x1p80);
        totals.squares.add(census.weight * (deviation * scale) * (deviation * scale));
    });
    for (Index j = 0; j < p && !framed.in_range; ++j)
        if (!std::isfinite(standard.frame.scale[j]))
            fail(Fault::data, "column ", census.place.column(j),
                 " is too small to be divided by its scale, ", standard.scales[j]);
    standard.fits_float32 = framed.fits_float32;
    standard.total = sum_over(slices, framed.squares.value());
    standard.live_columns = place_in(slices, framed.live).all;
    standard.rank_bound =
        std::min(standard.live_columns, census.rows - (options.center_on_mean ? 1 : 0));
    return standard;
}

// Moving from the mean to another centre adds a positive semidefinite term, so nothing cancels.
void recentre(Matrix& scatter, const Buffer<double>& unit, const Standardisation& standard,
              const Buffer<double>& factors, double total_weight, int threads) {
    const Index p = scatter.rows();
    Buffer<double> rescale(p), shift(p);
    for (Index j = 0; j < p; ++j) {
        rescale[j] = standard.columns.spread[j] > 0 ? factors[j] / unit[j] : 0;
        shift[j] = standard.displacement(j) * factors[j];
    }
    update_triangle(p, threads, [&](Index j) {
        const double rescale_j = rescale[j], shift_j = total_weight * shift[j];
        double* const column = scatter.column(j);
        for (Index i = 0; i <= j; ++i)
            column[i] = column[i] * rescale[i] * rescale_j + shift[i] * shift_j;
    });
}

} // namespace prinax
