// Each reflector changes A to A - v w' - w v'. As in dlatrd (Dongarra, Sorensen and Hammarling,
// 1989), several such pairs are held back and then applied at once by the register tile, so that
// the only other access to A is one symmetric product for each column.
#include "linalg/tridiagonal.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "kernels/kernel_set.hpp"
#include "linalg/lapack.hpp"

namespace prinax {
namespace {

// More pairs make the update more efficient, and each column's corrections dearer.
constexpr Index pairs_per_update = 16;

// A thread is worth a synchronisation for each column if it gets this many columns of the product.
constexpr Index columns_per_thread = 112;

class Reducer {
public:
    Reducer(const Matrix& a, int threads);
    Reduction run() &&;

private:
    int parts_for(Index size) const {
        return static_cast<int>(std::clamp<Index>(size / columns_per_thread, 1, threads_));
    }
    double dot(const double* x, const double* y, Index size) const;
    double make_reflector(Index j, double* v);
    void multiply_part(Index j, const double* v, Index part, Index parts);
    void apply_pending(Index size);

    const Kernels<double>& kernels_ = active_kernels<double>();
    const Level2Kernels& level2_ = active_kernel_set().level2;
    int threads_;
    Index order_;
    Index stride_;
    Reduction result_; // its reflectors are A, as far as it is not yet reduced
    Matrix pending_;   // v, w, v, w, ...
    Index pending_count_ = 0;
    Matrix partial_; // each part's share of A v, and of the next column's correction
    Buffer<double> column_;
    Buffer<double> panels_;
};

// Columns a multiple of 512 bytes apart would compete for a few sets of the cache.
Index padded_stride(Index order, Index width) {
    const Index stride = round_up(round_up(order, width), vector_grain);
    return stride % 64 == 0 ? stride + vector_grain : stride;
}

Reducer::Reducer(const Matrix& a, int threads)
    : threads_(threads), order_(a.rows()), stride_(padded_stride(order_, kernels_.panel_width)),
      result_{Tridiagonal{Buffer<double>(order_), Buffer<double>(order_, 0.0)},
              Matrix(stride_, round_up(order_, vector_grain)), Buffer<double>(order_, 0.0)},
      pending_(stride_, 2 * std::min(pairs_per_update, order_), 0.0),
      partial_(stride_, Index{2} * parts_for(order_)), column_(stride_),
      panels_(order_ > pairs_per_update ? 4 * pairs_per_update * stride_ : 0) {
    Matrix& copy = result_.reflectors;
    const int parts = parts_for(order_ / 4);
    parallel_for(parts, parts, [&](Index part, int) {
        const auto [first, count] = share(copy.columns(), part, parts);
        for (Index j = first; j < first + count; ++j) {
            const Index stored = j < order_ ? j + 1 : 0;
            std::fill(std::copy_n(a.column(std::min(j, order_ - 1)), stored, copy.column(j)),
                      copy.column(j + 1), 0.0);
            lapack::require_finite(copy.column(j), stored);
            for (Index i = j + 1; i < std::min(order_, round_up(j + 1, vector_grain)); ++i)
                copy(i, j) = a(j, i);
        }
    });
    std::copy_n(copy.column(order_ - 1), order_, column_.data());
}

// x is padded with zeros.
double Reducer::dot(const double* x, const double* y, Index size) const {
    double result = 0;
    kernels_.row_product(x, y, 0, size, 1, &result);
    return result;
}

// Makes v, such that H takes the first j entries of the column to a multiple of the last of them.
// Returns tau.
double Reducer::make_reflector(Index j, double* v) {
    const double last = column_[j - 1];
    std::fill(std::copy_n(column_.data(), j - 1, v), v + stride_, 0.0);
    const double squares = dot(v, v, j - 1);
    // Entries so small are far below the rounding of the largest, and their squares are unsafe.
    const bool reduced = squares < 0x1p-800;
    const double beta = reduced ? last : -std::copysign(std::sqrt(squares + last * last), last);
    const double scale = reduced ? 0 : 1 / (last - beta);
    for (Index i = 0; i < j - 1; ++i) v[i] *= scale;
    v[j - 1] = 1;
    result_.t.beside[j - 1] = beta;
    return reduced ? 0 : (beta - last) / beta;
}

// One part's share of the product of v with the leading j x j block, and of what the pending pairs
// change in column j - 1. Both are as if the pairs had been applied.
void Reducer::multiply_part(Index j, const double* v, Index part, Index parts) {
    double* const product = partial_.column(2 * part);
    double* const correction = partial_.column(2 * part + 1);
    const Index groups = ceil_div(j, vector_grain);
    std::fill_n(product, groups * vector_grain, 0.0);
    std::fill_n(correction, groups * vector_grain, 0.0);

    // Equal areas of the triangle, swept to and fro so that each sweep starts in the cache.
    const auto boundary = [&](Index i) {
        const double area = static_cast<double>(i) / static_cast<double>(parts);
        return Index{std::lround(static_cast<double>(groups) * std::sqrt(area))};
    };
    const Index begin = boundary(part), end = boundary(part + 1);
    for (Index g = begin; g < end; ++g)
        level2_.symmetric_product(result_.reflectors.data(), stride_,
                                  (j % 2 == 0 ? g : begin + end - 1 - g) * vector_grain, v,
                                  product);

    const auto [first, count] = share(pending_count_, part, parts, 2);
    const double* const pairs = pending_.column(first);
    double dots[2 * pairs_per_update] = {}, factors[2 * pairs_per_update];
    kernels_.row_product(v, pairs, stride_, j, count, dots);
    for (Index c = 0; c < count; ++c) factors[c] = -dots[c ^ 1];
    level2_.add_columns(pairs, stride_, j, count, factors, product);
    for (Index c = 0; c < count; ++c) factors[c] = -pairs[(c ^ 1) * stride_ + j - 1];
    level2_.add_columns(pairs, stride_, j, count, factors, correction);
}

// A -= V W' + W V', on the upper triangle and the diagonal blocks of the leading size x size block.
void Reducer::apply_pending(Index size) {
    const Index width = kernels_.panel_width, depth = pending_count_, panel_size = width * depth;
    const Index panels = ceil_div(round_up(size, vector_grain), width);
    double* const left = panels_.data();
    double* const right = left + stride_ * depth;
    const int parts = parts_for(size);
    parallel_for(parts, parts, [&](Index part, int) {
        const auto [first, count] = share(panels, part, parts);
        const Index rows = std::min(count * width, stride_ - first * width);
        kernels_.pack({pending_.view().row_range(first * width, rows)}, left + first * panel_size,
                      panel_size);
        for (Index step = first * depth; step < (first + count) * depth; ++step)
            for (Index i = 0; i < width; ++i)
                right[step * width + i] = -left[(step ^ 1) * width + i];
    });
    // The tall columns go first, to even out the load.
    parallel_for(ceil_div(size, width), parts, [&](Index task, int) {
        const Index panel = (size - 1) / width - task;
        Tile<double, double> tile{};
        tile.depth = depth;
        tile.b_depth_stride = width;
        tile.b_column_stride = 1;
        tile.c_stride = stride_;
        Lookahead none;
        for (Index j = panel * width; j < std::min(size, (panel + 1) * width);
             j += kernels_.tile_columns) {
            tile.columns = static_cast<int>(std::min<Index>(kernels_.tile_columns, size - j));
            tile.b = right + panel * panel_size + j % width;
            const Index rows = round_up(j + tile.columns, vector_grain);
            for (Index i = 0; i < rows; i += width) {
                tile.vectors = static_cast<int>(std::min(width, rows - i)) / kernels_.lanes;
                tile.a = left + i * depth;
                tile.c = result_.reflectors.column(j) + i;
                kernels_.tile(tile, none);
            }
        }
    });
    pending_count_ = 0;
}

Reduction Reducer::run() && {
    Matrix& a = result_.reflectors;
    for (Index j = order_ - 1; j > 0; --j) {
        double* const v = pending_.column(pending_count_);
        double* const w = pending_.column(pending_count_ + 1);
        result_.t.diagonal[j] = column_[j];
        const double tau = result_.tau[j] = make_reflector(j, v);

        const int parts = parts_for(j);
        parallel_for(parts, parts, [&](Index part, int) { multiply_part(j, v, part, parts); });
        double* const product = partial_.column(0);
        double* const correction = partial_.column(1);
        for (Index part = 1; part < parts; ++part)
            for (Index i = 0; i < j; ++i) {
                product[i] += partial_(i, 2 * part);
                correction[i] += partial_(i, 2 * part + 1);
            }

        // w = tau A v - (tau^2 v'A v / 2) v, and then the next column, brought up to date.
        const double along_v = tau * tau * dot(v, product, j) / 2;
        for (Index i = 0; i < j; ++i) w[i] = tau * product[i] - along_v * v[i];
        std::fill(w + j, w + stride_, 0.0);
        const double* const stale = a.column(j - 1);
        const double w_last = w[j - 1];
        for (Index i = 0; i < j; ++i) column_[i] = stale[i] + correction[i] - v[i] * w_last - w[i];

        std::copy_n(v, std::min(stride_, j + 2 * vector_grain), a.column(j));
        pending_count_ += 2;
        if (pending_count_ == 2 * pairs_per_update) apply_pending(j - 1);
    }
    result_.t.diagonal[0] = column_[0];
    std::fill(a.column(0), a.column(1), 0.0);
    return std::move(result_);
}

} // namespace

Reduction reduce_to_tridiagonal(const Matrix& a, int threads) { return Reducer(a, threads).run(); }

} // namespace prinax
