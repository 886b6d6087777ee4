#include "source/block_source.hpp"

#include <cmath>

#include "base/progress.hpp"
#include "kernels/copy.hpp"
#include "kernels/round_trips.hpp"
#include "source/describer.hpp"
#include "source/dominant.hpp"
#include "source/live_columns.hpp"

namespace prinax {
namespace {

// The cost of fetching a byte. Data that are not in memory are taken to come at about 1 GB/s.
constexpr double fetch_cost = 50;

// A vector holds twice as many float32 values.
constexpr double float32_rate = 2;

// Rows in each of the three samples that guess the centre. A guess that misses costs a second pass.
constexpr Index rows_per_sample = 32;

// With fewer rows in a block, a product would spend its time on reading the other factor.
constexpr Index fewest_product_rows = panel_grain;

// Wide data are framed this many columns at a time, so that the frame stays in the cache.
constexpr Index framed_columns_per_thread = 12288;

double median(double a, double b, double c) {
    return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

template <class T>
void start(std::optional<GramPass<T>>& pass, const Operand<T>& like, const Matrix& directions,
           int threads) {
    pass.emplace(like, threads);
    if constexpr (std::is_same_v<T, float>)
        if (directions.columns() > 0) pass->deflate(directions);
}

} // namespace

// Weights far from 1 could take float32 sums out of range. Data that must be fetched gain little,
// and would be fetched again to check the sums.
bool BlockSource::suits_float32() const {
    const double mean_weight = census().weight / static_cast<double>(rows());
    return is_short_float(layout().type) && resident() && mean_weight > 0x1p-40 &&
           mean_weight < 0x1p20 && !(row_weights() && row_weights()->faint);
}

Costs BlockSource::costs() const {
    const View x = layout();
    const double elements = static_cast<double>(rows()) * static_cast<double>(columns());
    const double fetch =
        resident() ? 0 : fetch_cost * elements * static_cast<double>(bytes_in(x.type));
    const auto passes = [&](const View& a) {
        const auto order = static_cast<double>(a.columns);
        return Costs::Passes{fetch + gram_cost(elements, order),
                             suits_float32() ? gram_cost(elements, order, float32_rate) : HUGE_VAL,
                             fetch + elements * (RoundTripPass::suits(a, vector_grain)
                                                     ? round_trip_cost
                                                     : packed_round_trip_cost)};
    };
    return {passes(x), passes(x.transposed()), fetch + elements * describe_cost};
}

void BlockSource::for_each_block(Side side, BlockVisitor visit) {
    count_pass();
    const Index all = lines(side), step = lines_per_block(side);
    for (Index first = 0; first < all && order(side) > 0; first += step) {
        if (first > 0) Progress::reach(first, all);
        const Range range{first, std::min(step, all - first)};
        visit(block(side, range), range);
    }
}

template <class T>
Operand<T> BlockSource::operand(const View& x, Range lines, const Affine<T>& frame,
                                Side side) const {
    if (side == Side::columns) return {x, frame, false, roots() ? roots() + lines.first : nullptr};
    return {x.transposed(), frame.from(lines.first), true, roots()};
}

// One run of lines, which is one request to a reader.
std::optional<LineSample> BlockSource::sample(Side side, Index count, double phase) {
    count = std::min({count, lines(side), std::max(rows_per_sample, lines_per_block(side))});
    const auto first = static_cast<Index>(phase * static_cast<double>(lines(side) - count));
    return LineSample{block(side, {first, count}), first, 1};
}

// The median of three samples' means, which one outlier cannot move. Few rows are simply averaged.
Buffer<double> BlockSource::guess_centre() {
    const Index p = columns();
    const bool few = rows() <= 12 * rows_per_sample && rows() <= lines_per_block(Side::columns);
    const Index start = heaviest_row(roots(), roots() && roots()[0] == 0 ? rows() : 1);
    Frame frame{Buffer<double>(p), Buffer<double>(p, 0.0), Buffer<double>(p)};
    start_frame({block(Side::columns, {start, 1}), nullptr, mask().data()}, 0, frame);
    Surveyor surveyor(rows(), p);
    Matrix means(p, few ? 1 : 3);
    for (Index s = 0; s < means.columns(); ++s) {
        const LineSample some = *sample(Side::columns, few ? rows() : rows_per_sample,
                                        (static_cast<double>(s) + 0.5) / 3);
        const View& x = some.x;
        const Buffer<double> sampled = some.pick(roots(), x.rows);
        const double weight = WeightedRows{x, sampled.data(), nullptr}.weight();
        surveyor.survey({x, frame.map(), false, sampled.data()});
        for (Index j = 0; j < p; ++j) means(j, s) = weight > 0 ? surveyor.sum(j) / weight : 0;
    }
    for (Index j = 0; j < p; ++j)
        frame.origin[j] += few ? means(j, 0) : median(means(j, 0), means(j, 1), means(j, 2));
    return std::move(frame.origin);
}

Columns BlockSource::describe() {
    const bool tall = short_side() == Side::columns;
    Columns result = tall ? Columns::zeros(columns()) : Columns::unset(columns());
    double seen = 0;
    for_each_block(short_side(), [&](const View& x, Range lines) {
        if (!tall)
            return describe_columns(
                {x, roots(), has_mask() ? mask().data() + lines.first : nullptr}, result,
                lines.first, threads());
        const WeightedRows some{x, roots() ? roots() + lines.first : nullptr, mask().data()};
        const double weight = some.weight();
        if (weight == 0) return;
        Columns part = Columns::unset(columns());
        describe_columns(some, part, 0, threads());
        result = seen > 0 ? merged(result, seen, part, weight) : std::move(part);
        seen += weight;
    });
    require_finite_spreads(result);
    return result;
}

// The directions to deflate by, if any. Poor ones give the right sums too, only less accurately. So
// from the side of the rows, where the scales may not be known yet, the sample is only centred.
Matrix BlockSource::directions_for(Summing summing, Side side, const Affine<double>& frame) {
    if (summing != Summing::deflated_float32) return {};
    const LineSample some = *sample(side, rows_for_dominant, 0.5);
    if (side == Side::columns) {
        const Buffer<double> weights = some.pick(roots(), some.x.rows);
        return dominant_directions({some.x, frame, false, weights.data()}, threads());
    }
    Columns own = Columns::unset(some.x.columns);
    describe_columns({some.x, roots(), nullptr}, own, 0, threads());
    for (Index j = 0; j < own.size(); ++j)
        own.spread[j] = own.spread[j] > 0 && !masked(some.first + j * some.step) ? 1 : 0;
    const Affine<double> centring{own.origin.data(), own.offset.data(), own.spread.data()};
    return dominant_directions({some.x.transposed(), centring, true, roots()}, threads());
}

template <class T>
Gram BlockSource::gram_in(const Affine<T>& frame, Side side, const Matrix& directions) {
    std::optional<GramPass<T>> pass;
    for_each_block(side, [&](const View& x, Range lines) {
        const Operand<T> a = operand(x, lines, frame, side);
        if (!pass) start(pass, a, directions, threads());
        pass->add(a);
    });
    return pass->finish();
}

Gram BlockSource::gram(const Affine<double>& frame, Side side, Summing summing) {
    const Matrix directions = directions_for(summing, side, frame);
    Gram all = summing == Summing::float64
                   ? gram_in(frame, side, directions)
                   : gram_in(narrowed(frame, columns(), threads()).map(), side, directions);
    if (side == Side::columns) return LiveColumns(frame.scale, columns()).drop(std::move(all));
    all.cancelled = 0; // deflation can harm only a small diagonal entry, which here is no result
    return all;
}

// A slab has whole columns, so their statistics can be had while it waits in the cache.
template <class T>
RowProducts BlockSource::describe_with_gram_in(const ColumnFactor* factor,
                                               const Matrix& directions) {
    const Index run = std::min(columns(), framed_columns_per_thread * threads());
    Columns described = Columns::unset(columns());
    BasicFrame<T> frame{Buffer<T>(run), Buffer<T>(run), Buffer<T>(run)};
    PerThread<Describer> describers(threads());
    std::optional<GramPass<T>> pass;
    const auto add_run = [&](const View& x, Index first) {
        const WeightedRows all{x, roots(), has_mask() ? mask().data() + first : nullptr};
        const Operand<T> a{x.transposed(), frame.map(), true, roots()};
        if (!pass) start(pass, a, directions, threads());
        pass->add(a, [&](Range some, int worker) {
            auto& describer = describers[worker];
            if (!describer) describer.emplace(all, narrowest_slab);
            describer->describe(all.column_range(some.first, some.count), described,
                                first + some.first);
            for (Index i = some.first, j = first + i; i < some.end(); ++i, ++j) {
                const double scale = factor ? (*factor)(described, j) : 1;
                frame.set(i, described.origin[j], described.offset[j],
                          described.spread[j] > 0 ? scale : 0);
            }
        });
    };
    for_each_block(Side::rows, [&](const View& x, Range lines) {
        for (Index j = 0; j < x.columns; j += run)
            add_run(x.column_range(j, std::min(run, x.columns - j)), lines.first + j);
    });
    require_finite_spreads(described);
    return {std::move(described), pass->finish().products};
}

std::optional<RowProducts> BlockSource::describe_with_gram(const ColumnFactor* factor,
                                                           Summing summing) {
    const Matrix directions = directions_for(summing, Side::rows, {});
    return summing == Summing::float64 ? describe_with_gram_in<double>(factor, directions)
                                       : describe_with_gram_in<float>(factor, directions);
}

template <class Pass, class T, class... Arguments>
Projection BlockSource::project_by(const Affine<T>& frame, Side side,
                                   const Arguments&... arguments) {
    std::optional<Pass> pass;
    for_each_block(side, [&](const View& x, Range lines) {
        const Operand<T> a = operand(x, lines, frame, side);
        if (!pass) pass.emplace(a, arguments..., threads());
        pass->add(a);
    });
    return pass->finish();
}

Projection BlockSource::project(const Affine<double>& frame, Side side, const Matrix& v,
                                Products wanted) {
    if (wanted == Products::both_in_float32)
        return project_by<ProjectionPass<float>>(narrowed(frame, columns(), threads()).map(), side,
                                                 Rounded(v.view(), threads()).view(), true);
    const bool with_cross = wanted == Products::both;
    if (with_cross &&
        RoundTripPass::suits(side == Side::columns ? layout() : layout().transposed(), v.columns()))
        return project_by<RoundTripPass>(frame, side, v);
    return project_by<ProjectionPass<double>>(frame, side, v.view(), with_cross);
}

template <class T>
bool BlockSource::multiply_in(const Affine<T>& frame, Side side, const View& b,
                              const Destination<T>& out) {
    bool finite = true;
    for_each_block(side, [&](const View& x, Range lines) {
        finite &= prinax::multiply(operand(x, lines, frame, side), b,
                                   out.row_range(lines.first, lines.count), threads());
    });
    return finite;
}

bool BlockSource::multiply(const Affine<double>& frame, const double*, Side side, const View& b,
                           const Destination<double>& out, Precision arithmetic) {
    if (side == Side::columns && short_side() == Side::rows &&
        lines_per_block(side) < std::min(rows(), fewest_product_rows)) {
        Matrix sum(rows(), b.columns, 0.0);
        for_each_block(Side::rows, [&](const View& x, Range lines) {
            prinax::multiply<double>({x, frame.from(lines.first)},
                                     b.row_range(lines.first, lines.count),
                                     {.view = sum.view(), .add = true}, threads());
        });
        return copy({sum.view()}, out);
    }
    if (arithmetic == Precision::float64) return multiply_in(frame, side, b, out);
    const Rounded floats(b, threads());
    const BasicFrame<float> back = narrowed(out.map, out.map.origin ? b.columns : 0, 1);
    return multiply_in<float>(narrowed(frame, columns(), threads()).map(), side, floats.view(),
                              {out.view, back.map(), out.add});
}

// By a few rows at a time, which suits either order.
std::optional<BlockSource::Element> BlockSource::find_first(FunctionRef<bool(double)> picks) {
    constexpr Index rows_at_once = 64;
    const Side side = short_side();
    const Index all = lines(side), step = lines_per_block(side);
    Element found{rows(), 0, 0};
    for (Index first = 0; first < all; first += step) {
        const Index top = side == Side::columns ? first : 0, left = first - top;
        if (top >= found.row) break;
        const View x = block(side, {first, std::min(step, all - first)});
        for (Index run = 0; run < std::min(x.rows, found.row - top); run += rows_at_once)
            for (Index j = 0; j < x.columns; ++j) {
                const Index end = masked(left + j)
                                      ? run
                                      : std::min({run + rows_at_once, x.rows, found.row - top});
                for (Index i = run; i < end; ++i)
                    if (picks(x(i, j)) && (!roots() || roots()[top + i] != 0)) {
                        found = {top + i, left + j, x(i, j)};
                        break;
                    }
            }
    }
    return found.row < rows() ? std::optional(found) : std::nullopt;
}

void BlockSource::require_finite(const char* name) {
    if (const auto found = find_first([](double value) { return !std::isfinite(value); }))
        fail_not_finite(name, found->value, found->row, found->column,
                        std::string_view(name) == "x" ? cure_for_gaps : "");
}

} // namespace prinax
