#include "linalg/lanczos.hpp"

#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "kernels/copy.hpp"
#include "kernels/gram.hpp"
#include "linalg/basis.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/eigen.hpp"

namespace prinax {
namespace {

double dot(const double* x, const double* y, Index count) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (Index i = 0; i < count; ++i) sum += x[i] * y[i];
    return sum;
}

void copy_rows(const Matrix& from, const MutableView& to, int threads) {
    parallel_ranges(from.rows(), work_per_sum * static_cast<double>(from.columns()), threads,
                    [&](Range rows) {
                        copy({from.view().row_range(rows.first, rows.count)},
                             {to.row_range(rows.first, rows.count)});
                    });
}

} // namespace

void fill_random(double* values, Index count, std::mt19937_64& random) {
    for (Index i = 0; i < count; ++i)
        values[i] = static_cast<double>(static_cast<std::int64_t>(random())) * 0x1p-63 *
                    std::numbers::sqrt3;
}

BlockLanczos::BlockLanczos(const Matrix& locked, Index block, Index capacity,
                           std::mt19937_64& random, int threads, Precision precision)
    : locked_(locked.columns()), block_(block), random_(random), threads_(threads),
      precision_(precision), next_(locked.rows(), block), remainder_(locked.rows(), block),
      projected_(capacity, capacity) {
    const Index rows = locked.rows(), columns = locked_ + capacity + block;
    const Type type = precision == Precision::float32 ? Type::float32 : Type::float64;
    storage_ = Buffer<char>(rows * columns * bytes_in(type));
    basis_ = {storage_.data(), type, rows, columns, 1, rows};
    if (locked_ > 0) store(locked, 0);
    fill_random(next_.data(), next_.rows() * block, random_);
    append_next();
}

void BlockLanczos::store(const Matrix& vectors, Index first) {
    copy_rows(vectors, basis_.column_range(first, vectors.columns()), threads_);
}

Matrix BlockLanczos::remove_basis(Matrix& w, Index first) const {
    return remove_span(basis_.column_range(first, locked_ + size_ - first), w, threads_,
                       precision_);
}

// Returns the least norm that a column was left with. Cholesky QR takes two passes on all the
// threads, but needs columns that are well apart, and whose squares are in range.
double BlockLanczos::orthonormalise(Matrix& w) {
    constexpr double least_pivot = 1e-6; // as a share of the largest square
    Matrix h = gram<double>({w.view()}, threads_).products;
    double largest = 0, least = HUGE_VAL;
    for (Index j = 0; j < block_; ++j) largest = std::max(largest, h(j, j));
    if (!(largest > 0x1p-600 && largest < 0x1p600) ||
        cholesky(h, least_pivot * largest, 1) < block_)
        return gram_schmidt(w);
    for (Index j = 0; j < block_; ++j) least = std::min(least, h(j, j));
    divide_by_factor(w.view(), std::move(h), threads_);
    return least;
}

// A column that vanishes, as when the space is invariant, is replaced by a random one.
double BlockLanczos::gram_schmidt(Matrix& w) {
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
void BlockLanczos::append_next() {
    constexpr int most_sweeps = 16;
    orthonormalise(next_);
    for (int sweep = 0;; ++sweep) {
        remove_basis(next_);
        if (orthonormalise(next_) > 0.9) break;
        if (sweep == most_sweeps)
            fail(Fault::solver, "the Krylov basis could not be kept orthogonal");
    }
    store(next_, locked_ + size_);
}

// But for rounding, which append_next removes, the product lies along the last two blocks and the
// next. A restart couples it to every vector once, and locked vectors by their residuals always.
void BlockLanczos::extend(const Matrix& product) {
    const Index first = std::exchange(coupled_, locked_ > 0 ? 0 : size_);
    size_ += block_;
    copy_rows(product, remainder_.view(), threads_);
    const Matrix coefficients = remove_basis(remainder_, first);
    for (Index j = 0; j < block_; ++j)
        for (Index i = 0; i < size_; ++i)
            projected_(i, size_ - block_ + j) =
                i < first ? 0 : -coefficients(locked_ + i - first, j);
    copy_rows(remainder_, next_.view(), threads_);
    append_next();
    coupling_ = prinax::product(next_.view().transposed(), remainder_.view(), threads_);
}

Ritz BlockLanczos::ritz(Index count) const {
    Matrix h(size_, size_);
    // In reverse order, since the reduction starts from the last vector, and finds the largest
    // values soonest from a random one.
    for (Index j = 0; j < size_; ++j)
        for (Index i = 0; i <= j; ++i) h(i, j) = projected_(size_ - 1 - j, size_ - 1 - i);
    Ritz result{
        SymmetricEigen(std::move(h), threads_, Eigensolver::automatic, precision_).leading(count),
        Buffer<double>(count)};
    for (Index j = 0; j < count; ++j)
        std::reverse(result.pairs.vectors.column(j), result.pairs.vectors.column(j + 1));
    // C Q = Q H + (next block) coupling E', so only a vector's last coordinates leave a residual.
    const Matrix leftovers =
        product(coupling_.view(), result.pairs.vectors.view().row_range(size_ - block_, block_), 1);
    for (Index j = 0; j < count; ++j)
        result.residuals[j] = std::sqrt(dot(leftovers.column(j), leftovers.column(j), block_));
    return result;
}

Matrix BlockLanczos::vectors(const View& coordinates) const {
    return product(basis_.column_range(locked_, size_), coordinates, threads_, precision_);
}

void BlockLanczos::restart(const Ritz& ritz) {
    const Index kept = ritz.pairs.values.size();
    const MutableView basis = basis_.column_range(locked_, size_);
    multiply_in_place(basis, ritz.pairs.vectors.view(), threads_);
    store(next_, locked_ + kept);
    for (Index j = 0; j < kept; ++j) {
        std::fill_n(projected_.column(j), j, 0.0);
        projected_(j, j) = ritz.pairs.values[j];
    }
    size_ = kept;
    coupled_ = 0;
}

} // namespace prinax
