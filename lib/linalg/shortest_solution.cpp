#include "linalg/shortest_solution.hpp"

#include <cmath>
#include <numeric>

namespace prinax {
namespace {

// A direction with less is one that the system does not determine, and solving for it would only
// magnify rounding.
constexpr double least_pivot = 1e-11;

} // namespace

void clear_padded(Buffer<double>& buffer, Index count) {
    const Index padded = round_up(count, vector_grain);
    if (buffer.size() < padded) buffer = Buffer<double>(padded + padded / 2);
    std::fill_n(buffer.data(), padded, 0.0);
}

// Cholesky with pivoting. Returns the rank.
Index ShortestSolution::factor(const Products& g) {
    if (factor_.columns() < order_) {
        factor_ = Matrix(round_up(order_, vector_grain), order_);
        pivots_ = Buffer<Index>(order_);
    }
    clear_padded(diagonal_, order_);
    clear_padded(work_, order_);
    for (Index j = 0; j < order_; ++j) diagonal_[j] = 1 - g.diagonal(j);
    for (Index step = 0; step < order_; ++step) {
        const Index pivot =
            std::max_element(diagonal_.data(), diagonal_.data() + order_) - diagonal_.data();
        if (!(diagonal_[pivot] > least_pivot)) return step;
        pivots_[step] = pivot;
        double* const column = factor_.column(step);
        std::fill_n(column, round_up(order_, vector_grain), 0.0);
        g.add_column(pivot, column);
        for (Index j = 0; j < step; ++j) work_[j] = factor_(pivot, j);
        kernels_.level2.add_columns(factor_.data(), factor_.rows(), order_, step, work_.data(),
                                    column);
        const double root = std::sqrt(diagonal_[pivot]), scale = -1 / root;
        for (Index j = 0; j < step; ++j) column[pivots_[j]] = 0;
        for (Index i = 0; i < order_; ++i) {
            column[i] *= scale;
            diagonal_[i] -= column[i] * column[i];
        }
        column[pivot] = root;
        diagonal_[pivot] = 0;
    }
    return order_;
}

void ShortestSolution::solve(const Products& g, double* b) {
    order_ = g.order;
    const Index rank = factor(g);
    for (Index j = 0; j < rank; ++j) {
        const double* const column = factor_.column(j);
        const double y = work_[j] = b[pivots_[j]] / column[pivots_[j]];
        for (Index i = 0; i < order_; ++i) b[i] -= y * column[i];
    }
    std::fill_n(b, order_, 0.0);
    for (Index j = rank - 1; j >= 0; --j) {
        double known = 0;
        kernels_.float64.row_product(b, factor_.column(j), 0, order_, 1, &known);
        b[pivots_[j]] = (work_[j] - known) / factor_(pivots_[j], j);
    }
    if (rank < order_) project_on_factor(rank, b);
}

// The shortest solution lies in the span of the factor, which Gram-Schmidt makes orthonormal.
void ShortestSolution::project_on_factor(Index rank, double* x) {
    const auto coefficients = [&](const double* vector, Index count) {
        std::fill_n(work_.data(), count, 0.0);
        kernels_.float64.row_product(vector, factor_.data(), factor_.rows(), order_, count,
                                     work_.data());
        return work_.data();
    };
    for (Index j = 0; j < rank; ++j) {
        double* const column = factor_.column(j);
        for (int pass = 0; pass < 2; ++pass)
            kernels_.float64.subtract_columns(factor_.data(), factor_.rows(), order_, j,
                                              coefficients(column, j), column);
        const double length = std::sqrt(std::inner_product(column, column + order_, column, 0.0));
        for (Index i = 0; i < order_; ++i) column[i] /= length;
    }
    const double* const along = coefficients(x, rank);
    std::fill_n(x, order_, 0.0);
    kernels_.level2.add_columns(factor_.data(), factor_.rows(), order_, rank, along, x);
}

} // namespace prinax
