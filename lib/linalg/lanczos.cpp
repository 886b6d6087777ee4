#include "linalg/lanczos.hpp"

#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "kernels/kernel_set.hpp"
#include "linalg/basis.hpp"
#include "linalg/eigen.hpp"

namespace prinax {
namespace {

double dot(const double* x, const double* y, Index count) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (Index i = 0; i < count; ++i) sum += x[i] * y[i];
    return sum;
}

} // namespace

void fill_random(double* values, Index count, std::mt19937_64& random) {
    for (Index i = 0; i < count; ++i)
        values[i] = static_cast<double>(static_cast<std::int64_t>(random())) * 0x1p-63 *
                    std::numbers::sqrt3;
}

BlockLanczos::BlockLanczos(const Matrix& locked, Index block, Index capacity,
                           std::mt19937_64& random, int threads)
    : locked_(locked.columns()), block_(block), random_(random), threads_(threads),
      basis_(locked.rows(), locked_ + capacity + block), projected_(capacity, capacity) {
    std::ranges::copy(locked.span(), basis_.data());
    append_block(Matrix(locked.rows(), block, 0.0));
}

Matrix BlockLanczos::remove_basis(Matrix& w, Index first) const {
    return remove_span(basis_.view().column_range(first, locked_ + size_ - first), w, threads_);
}

// Gram-Schmidt. A column that vanishes, as when the space is invariant, is replaced by a
// random one. Returns the least norm that a column was left with.
double BlockLanczos::orthonormalise(Matrix& w) {
    const Index m = w.rows();
    const Kernels<double>& kernels = active_kernels<double>();
    Buffer<double> padded(round_up(m, vector_grain), 0.0), along(block_);
    double* const column = padded.data();
    double least = HUGE_VAL;
    for (Index j = 0; j < block_; ++j) {
        std::copy_n(w.column(j), m, column);
        std::ranges::fill(along, 0.0);
        kernels.row_product(column, w.data(), m, m, j, along.data());
        kernels.subtract_columns(w.data(), m, m, j, along.data(), column);
        double norm = std::sqrt(dot(column, column, m));
        least = std::min(least, norm);
        if (norm < 0x1p-400) {
            fill_random(column, m, random_);
            norm = std::sqrt(dot(column, column, m));
        }
        for (Index i = 0; i < m; ++i) w(i, j) = column[i] * (1 / norm);
    }
    return least;
}

// A sweep that keeps most of each unit column has made them orthogonal to working accuracy.
void BlockLanczos::append_block(Matrix w) {
    constexpr int most_sweeps = 16;
    orthonormalise(w);
    for (int sweep = 0;; ++sweep) {
        remove_basis(w);
        if (orthonormalise(w) > 0.7) break;
        if (sweep == most_sweeps)
            fail(Fault::solver, "the Krylov basis could not be kept orthogonal");
    }
    std::ranges::copy(w.span(), basis_.column(locked_ + size_));
}

// But for rounding, which append_block removes, the product lies along the last two blocks and the
// next. A restart couples it to every vector once, and locked vectors by their residuals always.
void BlockLanczos::extend(const Matrix& product) {
    const Index first = std::exchange(coupled_, locked_ > 0 ? 0 : size_);
    size_ += block_;
    Matrix w = product.copy();
    const Matrix coefficients = remove_basis(w, first);
    for (Index j = 0; j < block_; ++j)
        for (Index i = 0; i < size_; ++i)
            projected_(i, size_ - block_ + j) =
                i < first ? 0 : -coefficients(locked_ + i - first, j);
    append_block(w.copy());
    coupling_ = prinax::product(basis_.view().column_range(locked_ + size_, block_).transposed(),
                                w.view(), 1);
}

Ritz BlockLanczos::ritz(Index count) const {
    Matrix h(size_, size_);
    for (Index j = 0; j < size_; ++j) std::copy_n(projected_.column(j), j + 1, h.column(j));
    Ritz result{SymmetricEigen(std::move(h), threads_).leading(count), Buffer<double>(count)};
    // C Q = Q H + (next block) coupling E', so only a vector's last coordinates leave a residual.
    const Matrix leftovers =
        product(coupling_.view(), result.pairs.vectors.view().row_range(size_ - block_, block_), 1);
    for (Index j = 0; j < count; ++j)
        result.residuals[j] = std::sqrt(dot(leftovers.column(j), leftovers.column(j), block_));
    return result;
}

Matrix BlockLanczos::vectors(const View& coordinates) const {
    return product(basis_.view().column_range(locked_, size_), coordinates, threads_);
}

void BlockLanczos::restart(const Ritz& ritz) {
    const Index kept = ritz.pairs.values.size();
    std::ranges::copy(vectors(ritz.pairs.vectors.view()).span(), basis_.column(locked_));
    std::copy(basis_.column(locked_ + size_), basis_.column(locked_ + size_ + block_),
              basis_.column(locked_ + kept));
    for (Index j = 0; j < kept; ++j) {
        std::fill_n(projected_.column(j), j, 0.0);
        projected_(j, j) = ritz.pairs.values[j];
    }
    size_ = kept;
    coupled_ = 0;
}

} // namespace prinax
