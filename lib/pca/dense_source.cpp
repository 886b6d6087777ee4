#include "pca/dense_source.hpp"

#include <cmath>
#include <numeric>

#include "kernels/byte_gram.hpp"
#include "kernels/multiply.hpp"
#include "kernels/survey.hpp"

namespace prinax {
namespace {

// Rows in each of the three samples that guess the centre. A guess that misses costs a second pass.
constexpr Index rows_per_sample = 32;

// A slab of columns is read twice, the second time from the cache if it has at most this many
// elements. It is never so narrow that reading it in C order would waste most of each page.
constexpr Index elements_per_slab = 65536;
constexpr Index narrowest_slab = 96;

Frame first_row_frame(const View& x) {
    Frame frame{Buffer<double>(x.columns), Buffer<double>(x.columns, 0.0),
                Buffer<double>(x.columns, 1.0)};
    for (Index j = 0; j < x.columns; ++j) frame.origin[j] = x(0, j);
    return frame;
}

// The first reading finds each column's rough mean and size, and the second uses them to find the
// rest without cancellation, overflow or underflow.
void describe_slab(const View& x, Surveyor& surveyor, Columns& columns, Index first) {
    const auto n = static_cast<double>(x.rows);
    Frame frame = first_row_frame(x);
    surveyor.survey({x, frame.map()});
    for (Index j = 0; j < x.columns; ++j) {
        frame.origin[j] += surveyor.sum(j) / n;
        frame.scale[j] = normaliser(surveyor.peak(j));
    }
    surveyor.survey({x, frame.map()});
    for (Index j = 0; j < x.columns; ++j)
        columns.set(first + j, frame.origin[j], frame.scale[j], surveyor.sum(j) / n,
                    surveyor.squares(j) / n);
}

} // namespace

View sample_rows(const View& x, Index count, double phase) {
    Index gap = std::max<Index>(1, x.rows / count);
    while (std::gcd(gap, Index{2} * 3 * 5 * 7) > 1) --gap;
    const auto first = static_cast<Index>(phase * static_cast<double>(gap));
    return x.row_range(first, ceil_div(x.rows - first, gap), gap);
}

// The median of three samples' means, which one outlier cannot move. Few rows are simply averaged.
Buffer<double> DenseSource::guess_centre() {
    const Index p = columns();
    const bool few = rows() <= 12 * rows_per_sample;
    Frame frame = first_row_frame(x_);
    Surveyor surveyor(rows(), p);
    Matrix means(p, few ? 1 : 3);
    for (Index s = 0; s < means.columns(); ++s) {
        const View sample = few ? x_ : sample_rows(x_, rows_per_sample, static_cast<double>(s) / 3);
        surveyor.survey({sample, frame.map()});
        for (Index j = 0; j < p; ++j)
            means(j, s) = surveyor.sum(j) / static_cast<double>(sample.rows);
    }
    for (Index j = 0; j < p; ++j) {
        const double a = means(j, 0);
        frame.origin[j] += few ? a
                               : std::max(std::min(a, means(j, 1)),
                                          std::min(std::max(a, means(j, 1)), means(j, 2)));
    }
    return std::move(frame.origin);
}

Columns DenseSource::describe() {
    count_pass();
    const Index p = columns();
    Columns result{Buffer<double>(p), Buffer<double>(p), Buffer<double>(p)};
    const Index width = std::min(
        p, round_up(std::clamp(elements_per_slab / rows(), Index{1}, Index{2048}), narrowest_slab));
    const int busy =
        threads_for(16 * static_cast<double>(rows()) * static_cast<double>(p), threads());
    PerThread<Surveyor> surveyors(busy);
    parallel_for(ceil_div(p, width), busy, [&](Index slab, int worker) {
        auto& surveyor = surveyors[worker];
        if (!surveyor) surveyor.emplace(rows(), width).prefetch_like(x_.column_range(0, width));
        const Index first = slab * width;
        describe_slab(x_.column_range(first, std::min(width, p - first)), *surveyor, result, first);
    });
    require_finite_spreads(result);
    return result;
}

Gram DenseSource::gram(const Affine<double>& frame, Side side, Precision arithmetic) {
    if (side == Side::columns && has_byte_gram(x_)) return byte_gram(read(frame, side), threads());
    if (arithmetic == Precision::float32)
        return prinax::gram(read(narrowed(frame, columns()).map(), side), threads());
    return prinax::gram(read(frame, side), threads());
}

Projection DenseSource::project(const Affine<double>& frame, Side side, const Matrix& v,
                                bool with_cross) {
    return prinax::project(read(frame, side), v, with_cross, threads());
}

bool DenseSource::multiply(const Affine<double>& frame, const double*, Side side, const View& b,
                           const Destination<double>& out) {
    return prinax::multiply(read(frame, side), b, out, threads());
}

// By blocks of rows, which suits either order.
void DenseSource::require_finite(const char* name) const {
    constexpr Index block = 64;
    for (Index first = 0; first < rows(); first += block) {
        Index row = std::min(rows(), first + block), column = -1;
        for (Index j = 0; j < columns(); ++j)
            for (Index i = first; i < row; ++i)
                if (!std::isfinite(x_(i, j))) {
                    row = i;
                    column = j;
                }
        if (column >= 0) fail_not_finite(name, x_(row, column), row, column);
    }
}

} // namespace prinax
