// Checks the caller's views, and turns them into the library's. Each throws Fault::argument.
#pragma once

#include <prinax.h>

#include "base/error.hpp"
#include "base/view.hpp"

namespace prinax::capi {

// Unlikely values, so that a view that no constructor filled is noticed.
enum Kind : std::int32_t {
    dense_input = 0x70780001,
    dense_output,
    csr,
    csc,
    reader,
    joined,
    stacked_input,
    stacked_output,
    indexed,
    ragged
};

inline bool is_batch(const prinax_view& view) {
    return view.kind >= stacked_input && view.kind <= ragged;
}

inline bool is_sparse(const prinax_view& view) { return view.kind == csr || view.kind == csc; }

// The most elements in a matrix, and the farthest that one may lie from the first.
constexpr Index most_elements = Index{1} << 48;

bool product_within_limit(Index a, Index b);

// Returns the bytes in an index.
Index check_index_format(prinax_type type, std::int32_t base, Argument name);

void check_type_and_size(const prinax_view& view, Argument name);
void check_array(const void* array, Index alignment, Argument name, const char* part);
void check_apart(const View& output, Argument name, const View& input);

// Dense views only.
View input_view(const prinax_view* view, Argument name);

// `input`, if any, is what the call reads while it writes.
MutableView output_view(const prinax_view* view, Argument name, Index rows, Index columns,
                        const View& input = {});

} // namespace prinax::capi
