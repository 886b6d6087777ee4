// What every stream asks of a batch.
#pragma once

#include <bit>

#include "source/data.hpp"

namespace prinax {

// The largest magnitude that a pending row may hold: later sums cannot then overflow.
constexpr double largest_pending_value = 1e250;

// Negative if the value is out of range. As integers the magnitudes are in order, with NaN last.
inline std::int64_t headroom(double value) {
    return std::bit_cast<std::int64_t>(largest_pending_value) -
           (std::bit_cast<std::int64_t>(value) & INT64_MAX);
}

// Copies row i of x, whose first column is the stream's column `first`, with 0 in the columns that
// are `masked`. Returns whether every value is in range.
inline bool copy_row(const View& x, Index i, Index first, std::span<const Index> masked,
                     double* __restrict to) {
    const Index count = x.columns, step = x.column_stride;
    const std::int64_t signs = with_type(x.type, [&]<class T>(T) {
        const T* const from = reinterpret_cast<const T*>(x.data) + i * x.row_stride;
        std::int64_t all = 0;
        if (step == 1) {
#pragma GCC unroll 4
            for (Index j = 0; j < count; ++j) all |= headroom(to[j] = static_cast<double>(from[j]));
        } else {
            for (Index j = 0; j < count; ++j)
                all |= headroom(to[j] = static_cast<double>(from[j * step]));
        }
        return all;
    });
    for (const Index j : masked) to[j - first] = 0;
    return signs >= 0 ||
           std::all_of(to, to + count, [](double value) { return headroom(value) >= 0; });
}

// The columns whose weight is 0, in order.
Buffer<Index> masked_columns(std::span<const double> column_weights);

// Names the value that copy_row() found out of range.
[[noreturn]] void fail_out_of_range(Data& batch);

// These throw Fault::argument if a stream's weight, or its count of rows, would be out of range.
void require_light(double weight);
void require_countable(Index rows, Index more);

} // namespace prinax
