#include "pca/results.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "linalg/completion.hpp"

namespace prinax {
namespace {

// The multiply-adds that take as long as the work on one loading, or on one column.
constexpr double loading_cost = 16;
constexpr double column_cost = 128;

// Subtracting from 0 makes no -0.
void negate(double* values, Index count) {
    for (Index i = 0; i < count; ++i) values[i] = 0 - values[i];
}

double largest_magnitude(const double* values, Index count) {
    double largest = 0;
#pragma omp simd reduction(max : largest) simdlen(8)
    for (Index i = 0; i < count; ++i) largest = std::max(largest, std::abs(values[i]));
    return largest;
}

// The largest magnitudes in the runs of an axis, so that a search need read only one run again.
class Peaks {
public:
    Peaks(const double* axis, Index length)
        : axis_(axis), length_(length), run_(std::max(shortest_run, ceil_div(length, most_runs))) {
        for (Index first = 0; first < length; first += run_) {
            peaks_[first / run_] = largest_magnitude(axis + first, std::min(run_, length - first));
            largest_ = std::max(largest_, peaks_[first / run_]);
        }
    }

    double largest() const { return largest_; }

    // The first entry of at least this magnitude, or null.
    const double* first_reaching(double magnitude) const {
        for (Index first = 0; first < length_; first += run_)
            if (peaks_[first / run_] >= magnitude)
                return std::find_if(axis_ + first, axis_ + length_,
                                    [&](double entry) { return std::abs(entry) >= magnitude; });
        return nullptr;
    }

private:
    static constexpr Index shortest_run = 128, most_runs = 64;
    const double* axis_;
    Index length_;
    Index run_;
    double largest_ = 0;
    double peaks_[most_runs];
};

Buffer<std::uint8_t> find_nulls(const Decomposition& found, const Standardisation& standard,
                                const Census& census, int threads) {
    Group* const slices = census.place.over(Split::columns);
    const RoundingNoise noise(standard, census);
    const Index p = found.axes.rows();
    Buffer<double> worsts(threads_for(loading_cost * static_cast<double>(p), threads));
    parallel_for(worsts.size(), threads, [&](Index part, int) {
        const Range mine = share(p, part, worsts.size());
        double most = 0;
        for (Index i = mine.first; i < mine.end(); ++i) most = std::max(most, noise.in_column(i));
        worsts[part] = most;
    });
    const double worst = maximum_over(slices, std::ranges::max(worsts));

    const Buffer<double>& values = found.values;
    Buffer<double> along_axis(values.size(), 0.0);
    for (Index j = 0; j < values.size(); ++j)
        if (is_null(values[j], values[0], 2 * worst))
            for (Index i = 0; i < p; ++i)
                along_axis[j] += found.axes(i, j) * found.axes(i, j) * noise.in_column(i);
    sum_over(slices, along_axis);

    Buffer<std::uint8_t> nulls(found.axes.columns(), 1);
    for (Index j = 0; j < values.size(); ++j)
        nulls[j] = is_null(values[j], values[0], along_axis[j]);
    return nulls;
}

} // namespace

void choose_signs(Matrix& axes, Matrix& left, double tau, int threads, Group* slices) {
    const Index p = axes.rows(), k = axes.columns();
    // If the columns are split, the first rank with a tying entry decides the sign. So the largest
    // vote wins: an earlier rank's is larger, and an odd one asks for a change of sign.
    const double own_vote = slices ? 2 * (slices->size() - slices->rank()) : 0;
    const auto vote = [&](const Peaks& peaks, double largest) {
        const double* const first = peaks.first_reaching((1 - 10 * tau) * largest);
        return first ? own_vote + (*first < 0) : 0;
    };
    const auto obey = [&](Index j, double winner) {
        if (static_cast<Index>(winner) % 2 == 0) return;
        negate(axes.column(j), p);
        if (j < left.columns()) negate(left.column(j), left.rows());
    };
    threads = threads_for(loading_cost * static_cast<double>(p * k), threads);
    const auto for_each_axis = [&](const auto& step) {
        parallel_for(k, threads, [&](Index j, int) { step(j); });
    };
    if (!slices) // each axis is finished while it is in the cache
        return for_each_axis([&](Index j) {
            const Peaks peaks(axes.column(j), p);
            obey(j, vote(peaks, peaks.largest()));
        });

    Buffer<double> values(k);
    for_each_axis([&](Index j) { values[j] = largest_magnitude(axes.column(j), p); });
    slices->maximum(values);
    for_each_axis([&](Index j) { values[j] = vote(Peaks(axes.column(j), p), values[j]); });
    slices->maximum(values);
    for_each_axis([&](Index j) { obey(j, values[j]); });
}

Results make_results(Decomposition& found, Standardisation standard, const Census& census,
                     int passes, const Options& options, int threads) {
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

    const auto [tau, roundoff] = contract_for(census.type);
    if (known < k) {
        // Other axes may lean by tau, but a null one only by rounding.
        complete_basis(found.axes, known, standard.coordinates, roundoff / tau, threads,
                       place.over(Split::columns));
        // Ranks with different kernel sets round differently.
        if (Group* const copies = place.over(Split::rows)) copies->broadcast(found.axes);
    }
    choose_signs(found.axes, found.left, tau, threads, place.over(Split::columns));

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

    results.null_components = find_nulls(found, standard, census, threads);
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
    // Each array of the standardisation becomes a result, since fresh pages are slow.
    parallel_ranges(p, column_cost, threads, [&](Range some) {
        for (Index j = some.first; j < some.end(); ++j) {
            const double deviation = standard.deviations[j],
                         size = deviation * standard.frame.scale[j];
            standard.columns.origin[j] += standard.columns.offset[j];
            standard.deviations[j] = deviation * (deviation * (n / divisor));
            standard.frame.scale[j] = ratio(n * size * size);
            const double weight = standard.columns.offset[j] = options.column_weight(j);
            results.constant_columns[j] = standard.columns.spread[j] == 0 && weight > 0;
        }
    });
    results.means = std::move(standard.columns.origin);
    results.column_weights = std::move(standard.columns.offset);
    results.column_variances = std::move(standard.deviations);
    results.column_ratios = std::move(standard.frame.scale);

    results.center = std::move(standard.frame.origin);
    results.center_offset = std::move(standard.frame.offset);
    results.scales = std::move(standard.scales);
    return results;
}

} // namespace prinax
