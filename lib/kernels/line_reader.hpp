// What packing is to dense data: presents any sparse line in the form that the kernels take.
#pragma once

#include <cstdint>
#include <vector>

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "base/sparse_view.hpp"
#include "kernels/kernel_set.hpp"

namespace prinax {

// Columns that are centred element by element, and so become full.
struct FullColumns {
    std::vector<Index> list; // rising
    Buffer<bool> marked;     // for each column, unless the list is empty
    Affine<double> map;      // of which only the shift is used
};

// The entries that are left out: those whose row or column has a factor of 0 in these arrays.
struct LeftOut {
    const double* row_factors = nullptr;
    const double* column_factors = nullptr;

    bool any() const { return row_factors || column_factors; }
    bool has(Index row, Index column) const {
        return (row_factors && row_factors[row] == 0) ||
               (column_factors && column_factors[column] == 0);
    }
};

class LineReader {
public:
    LineReader(const SparseView& x, const FullColumns& full, LeftOut left_out = {})
        : x_(x), full_(full), left_out_(left_out), entries_(x.entries()) {}

    // A line's entries within a range of indices, which count from the start of the range.
    // Duplicates are summed and full columns are centred. It is valid until the next call, and is
    // the caller's own memory whenever that will do.
    SparseLine read(Index line, Range within);

private:
    const SparseView& x_;
    const FullColumns& full_;
    LeftOut left_out_;
    Index entries_;
    std::vector<Index> indices_;
    std::vector<double> values_;
    std::vector<Index> places_; // where each index is in indices_, or -1
};

// Calls visit(index, value) for each entry.
template <class Visitor>
void for_each_entry(const SparseLine& line, const Visitor& visit) {
    const auto run = [&](const auto* indices, const auto* values) {
        for (Index e = 0; e < line.count; ++e) visit(indices[e] - line.base, double{values[e]});
    };
    const auto with_values = [&](const auto* indices) {
        line.float32 ? run(indices, static_cast<const float*>(line.values))
                     : run(indices, static_cast<const double*>(line.values));
    };
    line.int32 ? with_values(static_cast<const std::int32_t*>(line.indices))
               : with_values(static_cast<const Index*>(line.indices));
}

} // namespace prinax
