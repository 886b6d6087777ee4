#include "pca/sparse_source.hpp"

#include <cmath>

#include "base/compensated_sum.hpp"
#include "kernels/sparse_passes.hpp"

namespace prinax {
namespace {

// A thread has its own statistics only if there are at most this many columns.
constexpr Index most_private_columns = Index{1} << 18;

struct Extent {
    double sum = 0, least = HUGE_VAL, greatest = -HUGE_VAL, count = 0;

    void add(double value) { merge({value, value, value, 1}); }

    void merge(const Extent& other) {
        sum += other.sum;
        least = std::min(least, other.least);
        greatest = std::max(greatest, other.greatest);
        count += other.count;
    }
};

// The sums of (x - origin) * unit and of its square.
struct Powers {
    double origin = 0, unit = 1;
    CompensatedSum first = {}, second = {};

    void add(double value, double times = 1) {
        const double z = (value - origin) * unit;
        first.add(times * z);
        second.add(times * z * z);
    }

    void merge(const Powers& other) {
        first.add(other.first.value());
        second.add(other.second.value());
    }
};

// Calls visit(row, column, value) for each stored element of some lines.
template <class Visitor>
void for_each_element(const SparseView& x, Range lines, const Visitor& visit) {
    const FullColumns none;
    LineReader reader(x, none);
    for (Index line = lines.first; line < lines.first + lines.count; ++line)
        for_each_entry(reader.read(line, {0, x.line_length()}), [&](Index index, double value) {
            x.by_rows ? visit(line, index, value) : visit(index, line, value);
        });
}

// Adds each stored element to its column's statistic.
template <class Statistic>
Buffer<Statistic> accumulate(const SparseView& x, Buffer<Statistic> totals, int threads) {
    const int parts = x.by_rows && x.columns > most_private_columns
                          ? 1
                          : threads_for(32 * static_cast<double>(x.entries()), threads);
    PerThread<Buffer<Statistic>> own(parts);
    for (Index part = 1; part < parts && x.by_rows; ++part) own[part] = totals.copy();
    parallel_for(parts, parts, [&](Index part, int) {
        Statistic* const statistics = own[part] ? own[part]->data() : totals.data();
        for_each_element(x, share(x.lines(), part, parts),
                         [&](Index, Index j, double value) { statistics[j].add(value); });
    });
    for (const auto& part : own.span())
        for (Index j = 0; part && j < x.columns; ++j) totals[j].merge((*part)[j]);
    return totals;
}

} // namespace

// The mean itself costs little beside the pass that needs it.
Buffer<double> SparseSource::guess_centre() {
    Columns columns = describe();
    for (Index j = 0; j < x_.columns; ++j) columns.origin[j] += columns.offset[j];
    return std::move(columns.origin);
}

Columns SparseSource::describe() {
    count_pass();
    const Index p = columns();
    const auto n = static_cast<double>(rows());
    Buffer<Extent> extents = accumulate(x_, Buffer<Extent>(p, Extent{}), threads());
    Buffer<Powers> powers(p);
    for (Index j = 0; j < p; ++j) {
        Extent& extent = extents[j];
        if (extent.count < n) extent.merge({0, 0, 0, 0});
        powers[j] = {std::min(std::max(extent.sum / n, extent.least), extent.greatest),
                     normaliser(extent.greatest - extent.least)};
    }
    powers = accumulate(x_, std::move(powers), threads());

    Columns result{Buffer<double>(p), Buffer<double>(p), Buffer<double>(p)};
    for (Index j = 0; j < p; ++j) {
        Powers& sums = powers[j];
        if (extents[j].count < n) sums.add(0, n - extents[j].count);
        result.set(j, sums.origin, sums.unit, sums.first.value() / n, sums.second.value() / n);
    }
    require_finite_spreads(result);
    return result;
}

Gram SparseSource::gram(const Affine<double>& frame, Side side, Precision) {
    count_pass();
    return prinax::gram(x_, frame, side == Side::rows, threads());
}

Projection SparseSource::project(const Affine<double>& frame, Side side, const Matrix& v,
                                 bool with_cross) {
    count_pass();
    return prinax::project(SparseOperand(x_, frame, side == Side::rows, nullptr), v, with_cross,
                           threads());
}

bool SparseSource::multiply(const Affine<double>& frame, const double* variances, Side side,
                            const View& b, const Destination<double>& out) {
    count_pass();
    return prinax::multiply(SparseOperand(x_, frame, side == Side::rows, variances), b, out,
                            threads());
}

void SparseSource::require_finite(const char* name) const {
    std::pair first{rows(), columns()};
    double found = 0;
    for_each_element(x_, {0, x_.lines()}, [&](Index i, Index j, double value) {
        if (std::isfinite(value) || std::pair(i, j) > first) return;
        first = {i, j};
        found = value;
    });
    if (first.first < rows()) fail_not_finite(name, found, first.first, first.second);
}

} // namespace prinax
