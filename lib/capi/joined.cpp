#include "capi/joined.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "capi/views.hpp"

namespace prinax::capi {
namespace {

// Copying an element takes about as long as this many multiply-adds.
constexpr double work_per_element = 16;

// `to` has contiguous columns.
template <class From, class To>
void copy_columns(const View& from, const MutableView& to) {
    for (Index j = 0; j < from.columns; ++j) {
        const auto* const values = reinterpret_cast<const From*>(from.address(0, j));
        auto* const copies = reinterpret_cast<To*>(to.address(0, j));
        if (from.row_stride == 1)
            std::copy_n(values, from.rows, copies);
        else
            for (Index i = 0; i < from.rows; ++i) copies[i] = values[i * from.row_stride];
    }
}

} // namespace

Joined::Joined(const prinax_view& view, Argument name, int threads) : threads_(threads) {
    const auto* const given = static_cast<const prinax_view*>(view.data);
    const Index count = view.reserved[0];
    if (count < 1)
        fail(Fault::argument, Reason::shape, name, " has ", count, " parts, but needs at least 1");
    check_array(given, alignof(prinax_view), name, "parts");

    Index columns = 0;
    for (Index i = 0; i < count; ++i) {
        const View part = input_view(given + i, {name.name, "a part of the joined view"});
        if (part.rows != view.rows)
            fail(Fault::argument, Reason::shape, name, " has ", view.rows, " rows, but its part ",
                 Position{i}, " has ", part.rows);
        if (given[i].type != view.type && view.type != PRINAX_FLOAT64)
            fail(Fault::argument, name, " has parts of another type, so its own must be float64");
        columns = std::min(columns + part.columns, most_elements + 1);
        parts_.push_back(part);
        ends_.push_back(columns);
    }
    check_type_and_size(view, name);
    if (columns != view.columns)
        fail(Fault::argument, Reason::shape, name, " has ", view.columns,
             " columns, but its parts have ", columns);
}

void Joined::copy_block(Index row, Index column, const MutableView& block) const {
    const Index end = column + block.columns;
    auto i = static_cast<std::size_t>(std::ranges::upper_bound(ends_, column) - ends_.begin());
    for (Index first = column; first < end; first = ends_[i++]) {
        const Index count = std::min(ends_[i], end) - first, start = ends_[i] - parts_[i].columns;
        const View from = parts_[i].row_range(row, block.rows).column_range(first - start, count);
        const MutableView to = block.column_range(first - column, count);
        with_type(from.type, [&]<class T>(T) {
            to.type == from.type ? copy_columns<T, T>(from, to) : copy_columns<T, double>(from, to);
        });
    }
}

// The threads split the block's long side, as the kernels will, so that each finds most of its
// share in its own cache.
View Joined::operator()(Index row, Index column, const MutableView& buffer) const {
    const bool tall = buffer.rows >= buffer.columns;
    const int busy =
        threads_for(work_per_element * static_cast<double>(buffer.rows * buffer.columns), threads_);
    parallel_for(busy, busy, [&](Index task, int) {
        const auto [first, count] = share(tall ? buffer.rows : buffer.columns, task, busy);
        if (tall)
            copy_block(row + first, column, buffer.row_range(first, count));
        else
            copy_block(row, column + first, buffer.column_range(first, count));
    });
    return buffer;
}

} // namespace prinax::capi

void prinax_view_joined(prinax_view* view, const prinax_view* parts, prinax_type type, int64_t rows,
                        int64_t columns, int64_t count) {
    if (view) *view = {prinax::capi::joined, type, rows, columns, parts, 0, 0, {count}};
}
