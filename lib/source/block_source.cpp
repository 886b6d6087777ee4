#include "source/block_source.hpp"

#include <cmath>

#include "base/progress.hpp"
#include "kernels/copy.hpp"
#include "kernels/survey.hpp"

namespace prinax {
namespace {

// Rows in each of the three samples that guess the centre. A guess that misses costs a second pass.
constexpr Index rows_per_sample = 32;

// A slab of columns is read twice, the second time from the cache if it has at most this many
// elements. It is never so narrow that reading it in C order would waste most of each page.
constexpr Index elements_per_slab = 65536;
constexpr Index narrowest_slab = 96;

// With fewer rows in a block, a product would spend its time on reading the other factor.
constexpr Index fewest_product_rows = 96;

// Any row that counts is a fair first origin, and the heaviest is the fairest.
Index heaviest_row(const double* roots, Index rows) {
    return roots ? std::max_element(roots, roots + rows) - roots : 0;
}

double median(double a, double b, double c) {
    return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

} // namespace

void BlockSource::for_each_block(Side side, BlockVisitor visit) {
    count_pass();
    const Index lines = side == Side::columns ? rows() : columns(), step = lines_per_block(side);
    for (Index first = 0; first < lines && order(side) > 0; first += step) {
        if (first > 0) Progress::reach(first, lines);
        const Range range{first, std::min(step, lines - first)};
        visit(block(side, range), range);
    }
}

template <class T>
Operand<T> BlockSource::operand(const View& x, Range lines, const Affine<T>& frame,
                                Side side) const {
    if (side == Side::columns) return {x, frame, false, roots() ? roots() + lines.first : nullptr};
    return {x.transposed(), frame.from(lines.first), true, roots()};
}

// The frame whose origin is one row, and which leaves out masked columns.
Frame BlockSource::frame_at(const View& row, Index first_column) const {
    Frame frame{Buffer<double>(row.columns), Buffer<double>(row.columns, 0.0),
                Buffer<double>(row.columns)};
    for (Index j = 0; j < row.columns; ++j) {
        const bool left_out = masked(first_column + j);
        frame.origin[j] = left_out ? 0 : row(0, j);
        frame.scale[j] = left_out ? 0 : 1;
    }
    return frame;
}

BlockSource::Sample BlockSource::choose_sample(Index count, double phase) const {
    return {static_cast<Index>((phase + 1.0 / 6) * static_cast<double>(rows() - count)), count, 1};
}

// The median of three samples' means, which one outlier cannot move. Few rows are simply averaged.
Buffer<double> BlockSource::guess_centre() {
    const Index p = columns();
    const bool few = rows() <= 12 * rows_per_sample && rows() <= lines_per_block(Side::columns);
    const Index first_rows = roots() && roots()[0] == 0 ? rows() : 1;
    Frame frame = frame_at(block(Side::columns, {heaviest_row(roots(), first_rows), 1}), 0);
    Surveyor surveyor(rows(), p);
    Matrix means(p, few ? 1 : 3);
    for (Index s = 0; s < means.columns(); ++s) {
        const Sample chosen =
            few ? Sample{0, rows(), 1}
                : choose_sample(std::min(rows(), rows_per_sample), static_cast<double>(s) / 3);
        Buffer<double> sampled(roots() ? chosen.count : 0);
        for (Index i = 0; i < sampled.size(); ++i)
            sampled[i] = roots()[chosen.first + i * chosen.step];
        const double weight =
            roots() ? total_weight(sampled.span()) : static_cast<double>(chosen.count);
        surveyor.survey({sample(chosen), frame.map(), false, sampled.data()});
        for (Index j = 0; j < p; ++j) means(j, s) = weight > 0 ? surveyor.sum(j) / weight : 0;
    }
    for (Index j = 0; j < p; ++j)
        frame.origin[j] += few ? means(j, 0) : median(means(j, 0), means(j, 1), means(j, 2));
    return std::move(frame.origin);
}

// The first reading of a slab finds each column's rough mean and size, and the second uses them to
// find the rest without cancellation, overflow or underflow.
void BlockSource::describe_block(const View& x, const double* weights, double weight,
                                 Index first_column, Columns& result) const {
    const Index width =
        std::min(x.columns, round_up(std::clamp(elements_per_slab / x.rows, Index{1}, Index{2048}),
                                     narrowest_slab));
    const Index origin_row = heaviest_row(weights, x.rows);
    const int busy =
        threads_for(16 * static_cast<double>(x.rows) * static_cast<double>(x.columns), threads());
    PerThread<Surveyor> surveyors(busy);
    parallel_for(ceil_div(x.columns, width), busy, [&](Index task, int worker) {
        auto& surveyor = surveyors[worker];
        if (!surveyor) surveyor.emplace(x.rows, width).prefetch_like(x.column_range(0, width));
        const View slab = x.column_range(task * width, std::min(width, x.columns - task * width));
        const Index first = first_column + task * width;
        Frame frame = frame_at(slab.row_range(origin_row, 1), first);
        surveyor->survey({slab, frame.map(), false, weights});
        for (Index j = 0; j < slab.columns; ++j) {
            frame.origin[j] += surveyor->sum(j) / weight;
            frame.scale[j] *= normaliser(surveyor->peak(j));
        }
        surveyor->survey({slab, frame.map(), false, weights});
        for (Index j = 0; j < slab.columns; ++j)
            if (frame.scale[j] != 0)
                result.set(first + j, frame.origin[j], frame.scale[j], surveyor->sum(j) / weight,
                           surveyor->squares(j) / weight);
    });
}

Columns BlockSource::describe() {
    Columns result = Columns::zeros(columns());
    double seen = 0;
    for_each_block(short_side(), [&](const View& x, Range lines) {
        if (short_side() == Side::rows)
            return describe_block(x, roots(), census().weight, lines.first, result);
        const double* const weights = roots() ? roots() + lines.first : nullptr;
        const double weight =
            weights ? total_weight({weights, weights + x.rows}) : static_cast<double>(x.rows);
        if (weight == 0) return;
        Columns part = seen == 0 ? Columns{} : Columns::zeros(columns());
        describe_block(x, weights, weight, 0, seen == 0 ? result : part);
        if (seen > 0) result = merged(result, seen, part, weight);
        seen += weight;
    });
    require_finite_spreads(result);
    return result;
}

template <class T>
Gram BlockSource::gram_in(const Affine<T>& frame, Side side) {
    std::optional<GramPass<T>> pass;
    for_each_block(side, [&](const View& x, Range lines) {
        const Operand<T> a = operand(x, lines, frame, side);
        if (!pass) pass.emplace(a, threads());
        pass->add(a);
    });
    return pass->finish();
}

Gram BlockSource::gram(const Affine<double>& frame, Side side, Precision arithmetic) {
    return arithmetic == Precision::float32 ? gram_in(narrowed(frame, columns()).map(), side)
                                            : gram_in(frame, side);
}

Projection BlockSource::project(const Affine<double>& frame, Side side, const Matrix& v,
                                bool with_cross) {
    std::optional<ProjectionPass> pass;
    for_each_block(side, [&](const View& x, Range lines) {
        const Operand<double> a = operand(x, lines, frame, side);
        if (!pass) pass.emplace(a, v, with_cross, threads());
        pass->add(a);
    });
    return pass->finish();
}

bool BlockSource::multiply(const Affine<double>& frame, const double*, Side side, const View& b,
                           const Destination<double>& out) {
    if (side == Side::columns && short_side() == Side::rows && !dense() &&
        lines_per_block(side) < std::min(rows(), fewest_product_rows)) {
        Matrix sum(rows(), b.columns, 0.0);
        for_each_block(Side::rows, [&](const View& x, Range lines) {
            prinax::multiply<double>({x, frame.from(lines.first)},
                                     b.row_range(lines.first, lines.count),
                                     {.view = sum.view(), .add = true}, threads());
        });
        return copy({sum.view()}, out);
    }
    bool finite = true;
    for_each_block(side, [&](const View& x, Range lines) {
        finite &= prinax::multiply(operand(x, lines, frame, side), b,
                                   out.row_range(lines.first, lines.count), threads());
    });
    return finite;
}

// By a few rows at a time, which suits either order.
std::optional<BlockSource::Element> BlockSource::find_first(FunctionRef<bool(double)> picks) {
    constexpr Index rows_at_once = 64;
    const Side side = short_side();
    const Index lines = side == Side::columns ? rows() : columns(), step = lines_per_block(side);
    Element found{rows(), 0, 0};
    for (Index first = 0; first < lines; first += step) {
        const Index top = side == Side::columns ? first : 0, left = first - top;
        if (top >= found.row) break;
        const View x = block(side, {first, std::min(step, lines - first)});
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
