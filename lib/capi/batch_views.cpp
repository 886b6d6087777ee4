#include "capi/batch_views.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <utility>

#include "base/parallel.hpp"
#include "capi/status.hpp"

namespace prinax::capi {
namespace {

// What a batch's view keeps in its reserved words. Its other fields are those of a dense view.
struct Layout {
    Index count = 0;
    Index stride = 0; // between matrices, or between lists
    Index length = 0; // of a list, or of all ragged lists together
    const void* indices = nullptr;
    const void* offsets = nullptr;
    prinax_type index_type = 0;
    std::int32_t index_base = 0;
};
static_assert(sizeof(Layout) <= sizeof(prinax_view::reserved));

// A view that is built on anything but a dense one is left unfilled.
void fill(prinax_view* view, Kind kind, const prinax_view* matrix, const Layout& layout) {
    if (!view) return;
    const bool dense = matrix && (matrix->kind == dense_input || matrix->kind == dense_output);
    *view = dense ? *matrix : prinax_view{};
    if (!dense) return;
    view->kind = kind == stacked_input && matrix->kind == dense_output ? stacked_output : kind;
    std::memcpy(view->reserved, &layout, sizeof layout);
}

prinax_view matrix_of(prinax_view view) {
    view.kind = view.kind == stacked_output ? dense_output : dense_input;
    return view;
}

Layout layout_of(const prinax_view& view, Argument name) {
    Layout layout;
    std::memcpy(static_cast<void*>(&layout), view.reserved, sizeof layout);
    if (layout.count < 0 || layout.count > most_elements)
        fail(Fault::argument, Reason::shape, name, " has ", layout.count,
             " problems, but must have from 0 to 2^48");
    if (layout.count < 2) layout.stride = 0;
    if (!product_within_limit(layout.count - 1, layout.stride))
        fail(Fault::argument, name, " has a stride too large for its ", layout.count,
             " problems: ", layout.stride);
    return layout;
}

// An empty stack needs no memory, but still has its matrices' shape.
View first_matrix(prinax_view matrix, Argument name, Index count) {
    static constexpr double nothing = 0;
    if (count == 0) matrix.data = &nothing;
    return input_view(&matrix, name);
}

// One row that covers every element of a stack, for tests of overlap. Far-apart matrices would
// otherwise need a third dimension there.
View hull(const Stack& stack, Index count) {
    const View& x = stack.first;
    if (count == 1 || x.rows == 0 || x.columns == 0) return x;
    if (count == 0) return {};
    Index low = 0, length = 1;
    for (const Index reach : {(count - 1) * stack.stride, (x.rows - 1) * x.row_stride,
                              (x.columns - 1) * x.column_stride}) {
        low += std::min<Index>(reach, 0);
        length += std::abs(reach);
    }
    return {x.data + low * bytes_in(x.type), x.type, 1, length, 0, 1};
}

// Whether each stride passes all that the smaller ones reach, as in any section of an array.
bool strides_nest(const MutableStack& stack, Index count) {
    const MutableView& x = stack.first;
    std::array sides{std::pair{std::abs(stack.stride), count},
                     std::pair{std::abs(x.row_stride), x.rows},
                     std::pair{std::abs(x.column_stride), x.columns}};
    std::ranges::sort(sides);
    Index reach = 0;
    for (const auto& [stride, size] : sides) {
        if (size > 1 && stride <= reach) return false;
        reach += (size - 1) * stride;
    }
    return true;
}

// Returns the length of the longest list.
Index check_offsets(RowLists lists, Index count, Index entries) {
    const Index base = std::exchange(lists.base, 0);
    if (lists.start(0) != base || lists.start(count) != entries + base)
        fail(Fault::argument, Reason::out_of_range, Argument("offsets"), " run from ",
             lists.start(0), " to ", lists.start(count), ", but with ", entries,
             " indices must run from ", base, " to ", entries + base);
    Index longest = 0;
    for (Index i = 0; i < count; ++i) {
        if (lists.start(i + 1) < lists.start(i))
            fail(Fault::argument, Reason::out_of_range, Argument("offsets"), " fall from ",
                 lists.start(i), " to ", lists.start(i + 1), " at problem ", Position{i});
        longest = std::max(longest, lists.start(i + 1) - lists.start(i));
    }
    return longest;
}

void check_indices(const Problems& problems, Index entries, int threads) {
    const RowLists& lists = *problems.lists;
    const Index first = lists.base, last = first + problems.stack.first.rows - 1;
    const auto outside = [=](Index index) { return index < first || index > last; };
    std::atomic<bool> in_range = true;
    const int parts = threads_for(8 * static_cast<double>(entries), threads);
    parallel_for(parts, parts, [&](Index part, int) {
        const Range mine = share(problems.count, part, parts);
        for (Index i = mine.first; i < mine.end(); ++i)
            lists.with_list(i, [&](const auto* list) {
                if (std::any_of(list, list + problems.rows(i), outside)) in_range = false;
            });
    });
    for (Index i = 0; !in_range && i < problems.count; ++i)
        lists.with_list(i, [&](const auto* list) {
            for (Index r = 0; r < problems.rows(i); ++r)
                if (outside(list[r]))
                    fail(Fault::argument, Reason::out_of_range, Argument("indices", "the index"),
                         " ", list[r], ", at place ", at_column(r), " of problem ", at_row(i),
                         ", is outside the rows of x, ", first, " to ", last);
        });
}

Problems listed_problems(const prinax_view& x, const Layout& layout, int threads) {
    const auto& [count, stride, length, indices, offsets, type, base] = layout;
    const bool is_ragged = x.kind == ragged;
    const Index width = check_index_format(type, base, "x");
    if (length < 0 || !product_within_limit(is_ragged ? 1 : count, length) ||
        !product_within_limit(length, x.columns))
        fail(Fault::argument, Reason::shape, Argument("x"), " has lists of ", length,
             " indices, which is negative or too many");
    const Index entries = is_ragged ? length : count * length;
    if (entries > 0) check_array(indices, width, "x", "indices");
    if (is_ragged) check_array(offsets, width, "x", "offsets");

    const prinax_view matrix = matrix_of(x);
    const RowLists lists{indices, offsets, stride, width == 4, base};
    const Problems problems{count, is_ragged ? check_offsets(lists, count, entries) : length,
                            Stack{input_view(&matrix, "x")}, lists};
    if (entries > 0) check_indices(problems, entries, threads);
    return problems;
}

} // namespace

Problems checked_problems(const prinax_view* view, int threads) {
    const prinax_view& x = required(view, "x");
    if (!is_batch(x))
        fail(Fault::argument, Argument("x"),
             " is not a batch: make it a stacked, indexed or ragged view of a dense one");
    const Layout layout = layout_of(x, "x");
    if (x.kind == indexed || x.kind == ragged) return listed_problems(x, layout, threads);
    return {
        layout.count, x.rows, {first_matrix(matrix_of(x), "x", layout.count), layout.stride}, {}};
}

std::optional<MutableStack> checked_stack(const prinax_view* view, Argument name,
                                          const Problems& problems, std::optional<Index> rows,
                                          Index columns) {
    if (!view) return {};
    const Index count = problems.count, height = rows.value_or(problems.longest);
    const bool is_ragged = !rows && problems.ragged();
    const View input = hull(problems.stack, problems.lists ? 1 : count);
    if (!product_within_limit(count, is_ragged ? 1 : height))
        fail(Fault::argument, Reason::shape, name, " would have more than 2^48 rows");
    if (view->kind != stacked_output || is_ragged) {
        const MutableView all = output_view(
            view, name, is_ragged ? problems.place(count) : count * height, columns, input);
        return MutableStack{all.row_range(0, height), all.row_stride * (is_ragged ? 1 : height)};
    }

    const Layout layout = layout_of(*view, name);
    if (layout.count != count)
        fail(Fault::argument, Reason::shape, name, " has ", layout.count, " matrices, but x has ",
             count);
    if (count == 0) return {};
    const prinax_view matrix = matrix_of(*view);
    const MutableStack stack{output_view(&matrix, name, height, columns), layout.stride};
    if (!strides_nest(stack, count))
        fail(Fault::argument, name, " has a stride, ", layout.stride,
             ", that makes its matrices overlap or interlace");
    check_apart(hull({stack.first, stack.stride}, count), name, input);
    return stack;
}

} // namespace prinax::capi

using namespace prinax::capi;

void prinax_view_stacked(prinax_view* view, const prinax_view* first, int64_t count,
                         int64_t stride) {
    fill(view, stacked_input, first, {count, stride});
}

void prinax_view_indexed(prinax_view* view, const prinax_view* matrix, int64_t count,
                         int64_t length, const void* indices, int64_t stride,
                         prinax_type index_type, int32_t index_base) {
    fill(view, indexed, matrix, {count, stride, length, indices, nullptr, index_type, index_base});
}

void prinax_view_ragged(prinax_view* view, const prinax_view* matrix, int64_t count,
                        int64_t entries, const void* indices, const void* offsets,
                        prinax_type index_type, int32_t index_base) {
    fill(view, ragged, matrix, {count, 0, entries, indices, offsets, index_type, index_base});
}
