// Cutting and joining the slices of a model.
#pragma once

#include "model/model.hpp"

namespace prinax {

// A run of the columns that a slice, or a whole, has.
template <class Slice>
struct Piece {
    const Slice& of;
    Range columns; // counted from its own first
};

template <class Slice>
Index width_of(std::span<const Piece<Slice>> pieces) {
    Index width = 0;
    for (const Piece<Slice>& piece : pieces) width += piece.columns.count;
    return width;
}

// The slice that has these runs side by side. Throws Fault::argument unless they are of one model.
Results side_by_side(std::span<const Piece<Results>> pieces);

} // namespace prinax
