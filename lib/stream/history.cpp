#include "stream/history.hpp"

#include <ranges>

#include "linalg/basis.hpp"

namespace prinax {

Matrix values_in_step(const StackSource& stack, const Matrix& values, Index rank, Index kept,
                      const Matrix& later) {
    const Buffer<double> earlier_shift = stack.shift_of_earlier(),
                         later_shift = stack.shift_of_later();
    Matrix combinations(rank + 1 + later.rows(), stack.rows(), 0.0);
    for (Index j = 0; j < stack.rows(); ++j) {
        if (j < kept) combinations(j, j) = 1;
        combinations(rank, j) = earlier_shift[j];
        const bool in_layer = j >= kept && j - kept < later.columns();
        for (Index i = 0; i < later.rows(); ++i)
            combinations(rank + 1 + i, j) = in_layer ? later(i, j - kept) : later_shift[j];
    }
    return product(combinations.view(), values.view(), stack.threads());
}

Matrix step_of_fold(const StackSource& stack, const Matrix& u, Index rank, Index kept,
                    const Matrix& later) {
    Matrix padded(u.rows(), rank + 1, 0.0);
    std::ranges::copy(u.span(), padded.data());
    Matrix step = values_in_step(stack, padded, rank, kept, later);
    std::fill(step.column(rank) + rank, step.column(rank + 1), 1.0);
    return step;
}

Matrix unwind(const History& history, Matrix last, Index rank, int threads) {
    const Index carried = rank + 1;
    Index end = last.rows() - carried;
    for (const Matrix& step : history) end += step.rows() - carried;
    Matrix all(end, last.columns());
    const auto take = [&] {
        const Index count = last.rows() - carried;
        end -= count;
        for (Index j = 0; j < all.columns(); ++j)
            std::copy_n(last.column(j) + carried, count, all.column(j) + end);
    };
    take();
    for (const Matrix& step : history | std::views::reverse) {
        last = product(step.view(), last.view().row_range(0, carried), threads);
        take();
    }
    return all;
}

} // namespace prinax
