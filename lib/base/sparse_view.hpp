// A compressed sparse matrix in someone else's memory. A line is a row of CSR or a column of CSC.
#pragma once

#include <algorithm>

#include "base/type.hpp"

namespace prinax {

struct SparseView {
    Index rows;
    Index columns;
    bool by_rows;
    Type type;
    const void* values;
    bool int32; // else the indices and offsets are int64
    const void* indices;
    const void* offsets;
    Index base;     // what they count from
    bool canonical; // each line's indices strictly rise

    Index lines() const { return by_rows ? rows : columns; }
    Index line_length() const { return by_rows ? columns : rows; }

    SparseView transposed() const {
        return {columns, rows, !by_rows, type, values, int32, indices, offsets, base, canonical};
    }

    // The position of a line's first entry.
    Index start(Index line) const { return integer(offsets, line) - base; }
    Index entries() const { return start(lines()) - start(0); }

    // The elements that a dense slab across the lines may have, where `usual` would do. Unsorted
    // lines are read whole for each slab, so the slabs must grow with the data and their count must
    // not.
    Index slab_elements(Index usual) const {
        return canonical ? usual : std::max(usual, entries() / 8);
    }

    // Where in its line an entry lies.
    Index index(Index entry) const { return integer(indices, entry) - base; }

    // Calls visit(indices), with the array in its own type.
    template <class Visitor>
    void with_indices(const Visitor& visit) const {
        int32 ? visit(static_cast<const std::int32_t*>(indices))
              : visit(static_cast<const Index*>(indices));
    }

private:
    Index integer(const void* array, Index i) const {
        return int32 ? static_cast<const std::int32_t*>(array)[i]
                     : static_cast<const Index*>(array)[i];
    }
};

} // namespace prinax
