// A batch of problems in the caller's memory, and the places for their results.
#pragma once

#include <cstdint>
#include <optional>

#include "base/view.hpp"

namespace prinax {

// Matrices with the same columns and strides, each `stride` elements after the last.
template <class Byte>
struct BasicStack {
    BasicView<Byte> first;
    Index stride = 0;

    BasicView<Byte> matrix(Index i, Index rows) const {
        BasicView<Byte> view = first;
        view.data += i * stride * bytes_in(view.type);
        view.rows = rows;
        return view;
    }
};

using Stack = BasicStack<const char>;
using MutableStack = BasicStack<char>;

// Lists of the rows of one matrix. Both arrays are int32 or int64, and count from `base`.
struct RowLists {
    const void* indices;
    const void* offsets; // null if the lists are of equal length
    Index stride;        // between lists of equal length
    bool int32;
    Index base;

    Index start(Index list) const {
        if (!offsets) return list * stride;
        return (int32 ? static_cast<const std::int32_t*>(offsets)[list]
                      : static_cast<const std::int64_t*>(offsets)[list]) -
               base;
    }

    // Calls visit(pointer to the list's first index).
    template <class Visitor>
    void with_list(Index list, const Visitor& visit) const {
        if (int32)
            visit(static_cast<const std::int32_t*>(indices) + start(list));
        else
            visit(static_cast<const std::int64_t*>(indices) + start(list));
    }
};

struct Problems {
    Index count;
    Index longest; // the most rows in a problem
    Stack stack;   // with lists, its first matrix is the one that they pick from
    std::optional<RowLists> lists;

    bool ragged() const { return lists && lists->offsets; }
    Index columns() const { return stack.first.columns; }
    Type type() const { return stack.first.type; }
    Index rows(Index i) const { return ragged() ? lists->start(i + 1) - lists->start(i) : longest; }

    // Problem i's place in a stack of scores or projections, which for ragged lists counts rows.
    Index place(Index i) const { return ragged() ? lists->start(i) : i; }

    // Writes element (r, j) of problem i to to[r * row_stride + j * column_stride]. From is the
    // data's type.
    template <class From, class To>
    void gather(Index i, To* to, Index row_stride, Index column_stride) const {
        const View x = stack.first;
        const Index n = rows(i);
        const auto copy_rows = [&](const auto& start_of) {
            for (Index r = 0; r < n; ++r, to += row_stride) {
                const From* const row = reinterpret_cast<const From*>(x.data) + start_of(r);
                for (Index j = 0; j < x.columns; ++j)
                    to[j * column_stride] = static_cast<To>(row[j * x.column_stride]);
            }
        };
        if (!lists) return copy_rows([&](Index r) { return i * stack.stride + r * x.row_stride; });
        lists->with_list(i, [&](const auto* list) {
            copy_rows([&](Index r) { return (list[r] - lists->base) * x.row_stride; });
        });
    }
};

// As prinax_batch_results. A problem's variances and its means are each a matrix of one row.
struct BatchOutputs {
    Index components; // K
    std::optional<MutableStack> variances, axes, means, scores, projection;
    std::int32_t *counts, *ranks, *statuses;

    void record(Index i, Index count, Index rank, int status = 0) const {
        if (counts) counts[i] = static_cast<std::int32_t>(count);
        if (ranks) ranks[i] = static_cast<std::int32_t>(rank);
        if (statuses) statuses[i] = status;
    }
};

} // namespace prinax
