#include "source/sparse_source.hpp"

#include <atomic>
#include <cmath>

#include "base/compensated_sum.hpp"
#include "kernels/sparse_passes.hpp"

namespace prinax {
namespace {

// A thread has its own statistics only if there are at most this many columns.
constexpr Index most_private_columns = Index{1} << 18;

// The elements in a dense block.
constexpr Index elements_per_block = Index{1} << 19;

// Products and sums of entries below this stay finite.
constexpr double largest_tame = 1e100;

struct Extent {
    double sum = 0, least = HUGE_VAL, greatest = -HUGE_VAL, count = 0;

    void add(double value, double weight) { merge({weight * value, value, value, 1}); }

    void merge(const Extent& other) {
        sum += other.sum;
        least = std::min(least, other.least);
        greatest = std::max(greatest, other.greatest);
        count += other.count;
    }
};

// A total weight in two doubles, so that the little that a full column leaves of it survives.
struct Weight {
    double high = 0, low = 0;

    void add(double, double weight) { merge({weight, 0}); }

    void merge(Weight other) {
        renormalise(high, other.high);
        low += other.high + other.low;
    }

    double less(const Weight& other) const {
        return std::max(0.0, (high - other.high) + (low - other.low));
    }
};

// The sums of (x - origin) * unit and of its square.
struct Powers {
    double origin = 0, unit = 1;
    CompensatedSum first = {}, second = {};

    void add(double value, double weight) {
        const double z = (value - origin) * unit;
        first.add(weight * z);
        second.add(weight * z * z);
    }

    void merge(const Powers& other) {
        first.add(other.first.value());
        second.add(other.second.value());
    }
};

// Calls visit(row, column, value) for each stored element of some lines, within a range of each.
template <class Visitor>
void for_each_element(const SparseView& x, Range lines, Range within, const Visitor& visit) {
    const FullColumns none;
    LineReader reader(x, none);
    for (Index line = lines.first; line < lines.first + lines.count; ++line)
        for_each_entry(reader.read(line, within), [&](Index index, double value) {
            x.by_rows ? visit(line, within.first + index, value)
                      : visit(within.first + index, line, value);
        });
}

} // namespace

// Adds each stored element that is not left out to its column's statistic.
template <class Statistic>
Buffer<Statistic> SparseSource::accumulate(Buffer<Statistic> totals) {
    const int parts = x_.by_rows && x_.columns > most_private_columns
                          ? 1
                          : threads_for(32 * static_cast<double>(x_.entries()), threads());
    PerThread<Buffer<Statistic>> own(parts);
    for (Index part = 1; part < parts && x_.by_rows; ++part) own[part] = totals.copy();
    std::atomic<bool> tame = true;
    parallel_for(parts, parts, [&](Index part, int) {
        Statistic* const statistics = own[part] ? own[part]->data() : totals.data();
        const auto visit_all = [&](const auto& visit) {
            for_each_element(x_, share(x_.lines(), part, parts), {0, x_.line_length()}, visit);
        };
        const LeftOut skipped = left_out();
        const double* const weights = roots();
        if (!skipped.any())
            return visit_all([&](Index, Index j, double value) { statistics[j].add(value, 1); });
        visit_all([&](Index i, Index j, double value) {
            if (!skipped.has(i, j))
                statistics[j].add(value, weights ? weights[i] * weights[i] : 1);
            else if (!(std::abs(value) < largest_tame))
                tame = false;
        });
    });
    tame_ = tame;
    for (const auto& part : own.span())
        for (Index j = 0; part && j < x_.columns; ++j) totals[j].merge((*part)[j]);
    return totals;
}

Columns SparseSource::describe() {
    count_pass();
    const Index p = columns();
    const auto n = static_cast<double>(census().rows);
    const double total = census().weight;
    Buffer<Extent> extents = accumulate(Buffer<Extent>(p, Extent{}));
    Buffer<Powers> powers(p);
    for (Index j = 0; j < p; ++j) {
        Extent& extent = extents[j];
        if (extent.count < n) extent.merge({0, 0, 0, 0});
        powers[j] = {std::min(std::max(extent.sum / total, extent.least), extent.greatest),
                     normaliser(extent.greatest - extent.least)};
    }
    powers = accumulate(std::move(powers));

    Weight all;
    for (Index i = 0; i < rows() && roots(); ++i) all.add(0, roots()[i] * roots()[i]);
    const Buffer<Weight> stored =
        roots() ? accumulate(Buffer<Weight>(p, Weight{})) : Buffer<Weight>();
    Columns result = Columns::zeros(p);
    for (Index j = 0; j < p; ++j) {
        Powers& sums = powers[j];
        if (extents[j].count < n) sums.add(0, roots() ? all.less(stored[j]) : n - extents[j].count);
        result.set(j, sums.origin, sums.unit, sums.first.value() / total,
                   sums.second.value() / total);
    }
    require_finite_spreads(result);
    return result;
}

Gram SparseSource::gram(const Affine<double>& frame, Side side, Precision) {
    count_pass();
    return prinax::gram(x_, frame, roots(), side == Side::rows, threads());
}

Projection SparseSource::project(const Affine<double>& frame, Side side, const Matrix& v,
                                 bool with_cross) {
    count_pass();
    return prinax::project(SparseOperand(x_, frame, side == Side::rows, nullptr, roots(),
                                         tame_ ? LeftOut{} : left_out()),
                           v, with_cross, threads());
}

// Finite results prove that nothing needed skipping.
bool SparseSource::multiply(const Affine<double>& frame, const double* variances, Side side,
                            const View& b, const Destination<double>& out) {
    count_pass();
    const auto run = [&](LeftOut skipped) {
        return prinax::multiply(
            SparseOperand(x_, frame, side == Side::rows, variances, roots(), skipped), b, out,
            threads());
    };
    return run({}) || (left_out().any() && run(left_out()));
}

void SparseSource::for_each_block(Side side, BlockVisitor visit) {
    count_pass();
    const bool whole_rows = side == Side::columns;
    const Index lines = whole_rows ? rows() : columns(), length = order(side);
    if (lines == 0 || length == 0) return;
    Matrix block(length,
                 std::clamp<Index>(x_.slab_elements(elements_per_block) / length, 1, lines));
    for (Index first = 0; first < lines; first += block.columns()) {
        const Range range{first, std::min(block.columns(), lines - first)}, all{0, length};
        std::fill_n(block.data(), length * range.count, 0.0);
        const bool along = whole_rows == x_.by_rows;
        for_each_element(x_, along ? range : all, along ? all : range,
                         [&](Index i, Index j, double value) {
                             (whole_rows ? block(j, i - first) : block(i, j - first)) = value;
                         });
        const View filled = block.view().column_range(0, range.count);
        visit(whole_rows ? filled.transposed() : filled, range);
    }
}

void SparseSource::require_finite(const char* name) {
    std::pair first{rows(), columns()};
    double found = 0;
    for_each_element(
        x_, {0, x_.lines()}, {0, x_.line_length()}, [&](Index i, Index j, double value) {
            if (std::isfinite(value) || std::pair(i, j) > first || left_out().has(i, j)) return;
            first = {i, j};
            found = value;
        });
    if (first.first < rows()) fail_not_finite(name, found, first.first, first.second);
}

} // namespace prinax
