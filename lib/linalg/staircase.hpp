// The upper triangle of a square matrix, in little more than half the square's memory. Each step of
// columns is a column-major block that reaches past the diagonal.
#pragma once

#include "base/buffer.hpp"
#include "base/view.hpp"
#include "kernels/solver_kernels.hpp"

namespace prinax {

template <class T>
class Staircase {
public:
    // A whole number of cache lines of either type.
    static constexpr Index step = 48;

    // The values are not initialised. Rows and columns are padded to whole cache lines.
    explicit Staircase(Index order)
        : padded_(round_up(order, line_of<T>)), values_(start(padded_ - 1) + stride(padded_ - 1)) {}

    Index padded_order() const { return padded_; }

    // The rows of column j. The extra line keeps most strides off the multiples of a page, whose
    // columns would compete for a few sets of the cache.
    Index stride(Index j) const { return std::min(round_up(j + 1, step), padded_) + line_of<T>; }

    T* column(Index j) { return values_.data() + start(j); }
    const T* column(Index j) const { return values_.data() + start(j); }

    // Columns within one step, down to the diagonal entry of the last.
    View block(Index first, Index count) const {
        return view_of(column(first), first + count, count, 1, stride(first));
    }

private:
    Index start(Index j) const {
        const Index steps = j / step;
        return step * steps * (step * (steps + 1) / 2 + line_of<T>)+j % step * stride(j);
    }

    Index padded_;
    Buffer<T> values_;
};

} // namespace prinax
