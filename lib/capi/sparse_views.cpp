#include "capi/sparse_views.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/parallel.hpp"
#include "capi/status.hpp"
#include "capi/views.hpp"

namespace prinax::capi {
namespace {

// What a sparse view keeps in its reserved words.
struct Structure {
    const void* indices;
    const void* offsets;
    Index entries;
    prinax_type index_type;
    std::int32_t index_base;
};
static_assert(sizeof(Structure) <= sizeof(prinax_view::reserved));

void fill(prinax_view* view, Kind kind, const void* values, prinax_type type, Index rows,
          Index columns, const Structure& structure) {
    if (!view) return;
    *view = {kind, type, rows, columns, values, 0, 0, {}};
    std::memcpy(view->reserved, &structure, sizeof structure);
}

const char* line_word(const SparseView& x) { return x.by_rows ? "row " : "column "; }

Position line_position(const SparseView& x, Index line) {
    return x.by_rows ? at_row(line) : at_column(line);
}

void check_offsets(const SparseView& x, Argument name, Index entries) {
    SparseView raw = x;
    raw.base = 0;
    if (raw.start(0) != x.base)
        fail(Fault::argument, Reason::out_of_range, name, " has offsets that start at ",
             raw.start(0), ", not at ", x.base);
    for (Index line = 0; line < x.lines(); ++line)
        if (raw.start(line + 1) < raw.start(line) || x.start(line + 1) > entries)
            fail(Fault::argument, Reason::out_of_range, name, " has offsets ", raw.start(line),
                 " and ", raw.start(line + 1), " for ", line_word(x), line_position(x, line),
                 ", but they must not fall, or pass its ", entries, " entries");
}

// Returns whether each line's indices strictly rise.
bool check_indices(const SparseView& x, Argument name, int threads) {
    std::atomic<bool> canonical = true, in_range = true;
    const Index last = x.line_length() - 1 + x.base;
    const int parts = threads_for(8 * static_cast<double>(x.entries()), threads);
    x.with_indices([&](const auto* indices) {
        const auto outside = [&](Index index) { return index < x.base || index > last; };
        parallel_for(parts, parts, [&](Index part, int) {
            const auto [first, count] = share(x.lines(), part, parts);
            for (Index line = first; line < first + count; ++line) {
                const Index begin = x.start(line), end = x.start(line + 1);
                if (begin == end) continue;
                int unsorted = 0;
                for (Index e = begin + 1; e < end; ++e) unsorted |= indices[e] <= indices[e - 1];
                if (unsorted) canonical = false;
                if (unsorted ? std::any_of(indices + begin, indices + end, outside)
                             : outside(indices[begin]) || outside(indices[end - 1]))
                    in_range = false;
            }
        });
        for (Index line = 0; !in_range && line < x.lines(); ++line)
            for (Index e = x.start(line); e < x.start(line + 1); ++e)
                if (outside(indices[e]))
                    fail(Fault::argument, Reason::out_of_range, name, " has the index ", indices[e],
                         " in ", line_word(x), line_position(x, line), ", outside ", x.base, " to ",
                         last);
    });
    return canonical;
}

} // namespace

SparseView sparse_view(const prinax_view& view, Argument name, int threads) {
    check_type_and_size(view, name);
    Structure s{};
    std::memcpy(&s, view.reserved, sizeof s);
    check_index_format(s.index_type, s.index_base, name);
    if (s.entries < 0 || s.entries > most_elements)
        fail(Fault::argument, name, " has ", s.entries, " entries, but must have from 0 to 2^48");

    SparseView x{view.rows,        view.columns,
                 view.kind == csr, static_cast<Type>(view.type),
                 view.data,        s.index_type == PRINAX_INT32,
                 s.indices,        s.offsets,
                 s.index_base,     false};
    check_array(x.offsets, x.int32 ? 4 : 8, name, "offsets");
    if (s.entries > 0) {
        check_array(x.indices, x.int32 ? 4 : 8, name, "indices");
        check_array(x.values, bytes_in(x.type), name, "values");
    }
    check_offsets(x, name, s.entries);
    x.canonical = check_indices(x, name, threads);
    return x;
}

} // namespace prinax::capi

using namespace prinax::capi;

void prinax_view_csr(prinax_view* view, const void* values, prinax_type type, int64_t rows,
                     int64_t columns, int64_t entries, const void* indices, const void* offsets,
                     prinax_type index_type, int32_t index_base) {
    fill(view, csr, values, type, rows, columns,
         {indices, offsets, entries, index_type, index_base});
}

void prinax_view_csc(prinax_view* view, const void* values, prinax_type type, int64_t rows,
                     int64_t columns, int64_t entries, const void* indices, const void* offsets,
                     prinax_type index_type, int32_t index_base) {
    fill(view, csc, values, type, rows, columns,
         {indices, offsets, entries, index_type, index_base});
}
