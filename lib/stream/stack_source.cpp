#include "stream/stack_source.hpp"

#include <atomic>

#include "base/progress.hpp"
#include "source/dense_source.hpp"

namespace prinax {
namespace {

// A block of this many elements shares the second-level cache with the data of the next.
constexpr Index elements_per_block = 32768;

// A block's width is a multiple of this, which the Gram kernel's blocks and all panels divide.
constexpr Index block_grain = 96;

// Forming an element takes as long as this many multiply-adds.
constexpr double element_cost = 16;

void add_to(std::span<const double> terms, double* sums) {
    for (const double term : terms) *sums++ += term;
}

} // namespace

StackSource::StackSource(const Layer& earlier, const Layer& later, bool off_mean,
                         const Census& census, int threads)
    : Source(height(earlier, later, off_mean), earlier.rows.columns, census, threads, {}),
      earlier_(earlier), later_(later), off_mean_(off_mean), weight_(earlier.weight + later.weight),
      root_between_(std::sqrt(earlier.weight / weight_) * std::sqrt(later.weight)),
      schedule_(schedule_for(gram_workload(columns(), rows()), threads)) {}

Costs StackSource::costs() const {
    const auto order = static_cast<double>(rows()),
               elements = order * static_cast<double>(columns());
    return {.from_columns = {},
            .from_rows = {.gram = gram_cost(elements, order),
                          .round_trip = packed_round_trip_cost * elements},
            .describe_first = true};
}

Columns StackSource::describe() {
    return merged(earlier_.columns, earlier_.weight, later_.columns, later_.weight, threads());
}

// Writes some columns of one row of the stack. `neutral` is the identity map for that many.
void StackSource::fill(const Affine<double>& frame, const Affine<double>& neutral, Range columns,
                       Index row, double* to) const {
    const Index first = columns.first, later_row = row - earlier_.rows.rows;
    const Columns &a = earlier_.columns, &b = later_.columns;
    const double* const scale = frame.scale ? frame.scale + first : neutral.scale;
    if (later_row < later_.rows.rows) {
        const View x =
            later_row < 0 ? earlier_.rows.row_range(row, 1) : later_.rows.row_range(later_row, 1);
        Operand<double> line{x.column_range(first, columns.count).transposed(),
                             {neutral.origin, neutral.offset, scale},
                             true};
        if (later_row >= 0 && later_.roots) {
            line.map = {b.origin.data() + first, b.offset.data() + first, scale};
            if (later_.roots[later_row] != 1) line.weights = later_.roots + later_row;
        }
        const Kernels<double>& kernels = active_kernels<double>();
        return kernels.pack(line, to, kernels.panel_width); // such panels make a plain vector
    }

    const auto write = [&](const auto& value) {
        for (Index j = 0; j < columns.count; ++j) to[j] = value(first + j) * scale[j];
    };
    const auto between = [&](Index j) { return b.distance(j, a.origin[j], a.offset[j]); };
    if (later_row == later_.rows.rows)
        return write([&](Index j) { return root_between_ * between(j); });
    // The last row, sqrt(a + b) e. The mean is measured from the heavier layer's, as in merged().
    const bool from_earlier = earlier_.weight >= later_.weight;
    const double root = std::sqrt(weight_),
                 share = (from_earlier ? later_.weight : -earlier_.weight) / weight_;
    write([&](Index j) {
        return root * ((from_earlier ? a : b).distance(j, frame.origin[j], frame.offset[j]) +
                       share * between(j));
    });
}

// While each half of a block is multiplied, one layer's part of the next is fetched.
void StackSource::for_each_block(const Affine<double>& frame, Visitor visit) {
    count_pass();
    const Index half = round_up(
        std::max<Index>(1, schedule_.members * elements_per_block / rows() / 2), block_grain);
    const Kernels<double>& kernels = active_kernels<double>();
    const Index steps = half * rows() * rows() / 2 /
                        (Index{kernels.panel_width} * kernels.tile_columns * depth_per_prefetch);
    const View layers[] = {earlier_.rows, later_.rows};
    Prefetcher prefetchers[2];
    for (int side = 0; side < 2 && schedule_.members == 1 && columns() > 2 * half; ++side)
        if (layers[side].rows > 0)
            prefetchers[side] = Prefetcher(layers[side].column_range(0, 2 * half), steps);
    const Index width = std::min(2 * half, columns());
    const Buffer<double> zeros(width, 0.0), ones(width, 1.0);

    schedule_.for_each_share(columns(), [&](int team, Range mine) {
        // An odd number of cache lines keeps the rows out of each other's way in the cache.
        Matrix block(round_up(std::min(2 * half, mine.count), vector_grain) | vector_grain, rows());
        for (Index first = mine.first; first < mine.end(); first += 2 * half) {
            Progress::poll();
            const Range some{first, std::min(2 * half, mine.end() - first)};
            parallel_ranges(rows(), element_cost * static_cast<double>(some.count),
                            schedule_.members, [&](Range own) {
                                for (Index i = own.first; i < own.end(); ++i)
                                    fill(frame, {zeros.data(), zeros.data(), ones.data()}, some, i,
                                         block.column(i));
                            });
            for (Index side = 0, at = 0; at < some.count; ++side, at += half) {
                const Index count = std::min(half, some.count - at);
                Lookahead next = prefetchers[side].at(layers[side].address(0, some.end()));
                visit(team, block.view().row_range(at, count), {first + at, count}, next);
            }
        }
    });
}

Gram StackSource::sum_blocks(const Affine<double>& frame, const Matrix* n) {
    PerThread<Multiplier<double>> multipliers(schedule_.teams);
    PerThread<GramSum<double>> sums(schedule_.teams);
    for_each_block(frame, [&](int team, const MutableView& block, Range, Lookahead& next) {
        if (n) {
            const View b = block.column_range(0, n->rows());
            auto& multiplier = multipliers[team];
            if (!multiplier) multiplier.emplace(b, n->columns(), schedule_.members, Cached::yes);
            (*multiplier)({b}, n->view(),
                          {.view = block.column_range(n->rows(), n->columns()), .add = true});
        }
        if (!sums[team]) sums[team].emplace(Operand<double>{block}, schedule_.members);
        sums[team]->add({block}, nullptr, &next);
    });
    return collect(sums.span(), rows(), threads());
}

Gram StackSource::gram(const Affine<double>& frame, Side, Summing) {
    return sum_blocks(frame, nullptr);
}

Matrix StackSource::gram_of_residuals(const Affine<double>& frame, const Matrix& n) {
    return sum_blocks(frame, &n).products;
}

Matrix StackSource::gram_of_sample(const double* scale, Index count) const {
    const LineSample some = *DenseSource(earlier_.rows, 1).sample(Side::rows, count, 0.5);
    count = some.x.columns;
    const auto pick = [&](const Columns& all) {
        return Columns{
            some.pick(all.origin.data(), count), some.pick(all.offset.data(), count), {}};
    };
    const Columns a = pick(earlier_.columns), b = pick(later_.columns);
    const View later =
        later_.rows.transposed().row_range(some.first, count, some.step).transposed();
    StackSource sample({earlier_.weight, a, some.x}, {later_.weight, b, later, later_.roots}, false,
                       census(), threads());
    return sample.sum_blocks({.scale = some.pick(scale, count).data()}, nullptr).products;
}

Projection StackSource::project(const Affine<double>& frame, Side, const Matrix& v,
                                Products wanted) {
    const bool with_cross = wanted != Products::gram;
    PerThread<ProjectionPass<double>> passes(schedule_.teams);
    for_each_block(frame, [&](int team, const View& block, Range, Lookahead&) {
        if (!passes[team])
            passes[team].emplace(Operand<double>{block}, v.view(), with_cross, schedule_.members);
        passes[team]->add({block});
    });
    Projection total = passes[0]->finish();
    for (int team = 1; team < schedule_.teams; ++team) {
        const auto [gram, cross] = passes[team]->finish();
        for (Index j = 0; j < v.columns(); ++j)
            add_to({gram.products.column(j), gram.products.column(j) + j + 1},
                   total.gram.products.column(j));
        add_to(gram.sums.span(), total.gram.sums.data());
        add_to(cross.span(), total.cross.data());
    }
    return total;
}

bool StackSource::multiply(const Affine<double>& frame, const double*, Side, const View& b,
                           const Destination<double>& out, Precision) {
    PerThread<Multiplier<double>> multipliers(schedule_.teams);
    std::atomic<bool> finite = true;
    for_each_block(frame, [&](int team, const View& block, Range some, Lookahead& next) {
        auto& multiplier = multipliers[team];
        if (!multiplier) multiplier.emplace(block, b.columns, schedule_.members, Cached::yes);
        if (!(*multiplier)({block}, b, out.row_range(some.first, some.count), &next))
            finite = false;
    });
    return finite;
}

Matrix StackSource::scores(const Affine<double>& frame, const Matrix& axes) {
    const Index k = axes.columns();
    Matrix sums(rows(), k * schedule_.teams, 0.0);
    for_each_block(frame, [&](int team, const View& block, Range some, Lookahead&) {
        prinax::multiply<double>(
            {block.transposed()}, axes.view().row_range(some.first, some.count),
            {.view = sums.view().column_range(k * team, k), .add = true}, schedule_.members);
    });
    for (int team = 1; team < schedule_.teams; ++team)
        add_to({sums.column(k * team), sums.column(k * (team + 1))}, sums.data());
    sums.keep_columns(k);
    return sums;
}

Buffer<double> StackSource::shift(double share_of_distance) const {
    Buffer<double> combination(rows(), 0.0);
    const Index between = earlier_.rows.rows + later_.rows.rows;
    if (root_between_ > 0) combination[between] = share_of_distance / root_between_;
    if (off_mean_) combination[between + 1] = 1 / std::sqrt(weight_);
    return combination;
}

Buffer<double> StackSource::shift_of_earlier() const { return shift(-later_share()); }

Buffer<double> StackSource::shift_of_later() const { return shift(earlier_.weight / weight_); }

} // namespace prinax
