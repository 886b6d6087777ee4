// What the kernels read and write: a view, and the shift and scale to apply on the way.
#pragma once

#include "base/view.hpp"

namespace prinax {

// A factor of 0 gives 0, even from NaN or Inf: what it leaves out may hold anything.
template <class Value>
[[gnu::always_inline]] inline Value times(Value value, Value factor) {
    return factor == Value{} ? Value{} : value * factor;
}

// x -> times((x - origin[j]) - offset[j], scale[j]). The shift has two parts so that it can be
// exact when it is huge beside the spread. Either all three arrays are null, for the identity, or
// none.
template <class T>
struct Affine {
    const T* origin = nullptr;
    const T* offset = nullptr;
    const T* scale = nullptr;

    Affine from(Index j) const {
        return origin ? Affine{origin + j, offset + j, scale + j} : Affine{};
    }
};

// The matrix that results from mapping each element of a view, in arithmetic of type T.
template <class T>
struct Operand {
    View view;
    Affine<T> map = {};
    bool map_by_row = false; // else by column
    // Null, or a further factor for each row (each column, if the map is by row): the square roots
    // of the observations' weights.
    const double* weights = nullptr;

    Index rows() const { return view.rows; }
    Index columns() const { return view.columns; }
    const double* row_weights() const { return map_by_row ? nullptr : weights; }
    Operand transposed() const { return {view.transposed(), map, !map_by_row, weights}; }

    Operand row_range(Index first, Index count) const {
        return {view.row_range(first, count), map_by_row ? map.from(first) : map, map_by_row,
                map_by_row ? weights : weights_from(first)};
    }

    Operand column_range(Index first, Index count) const {
        return {view.column_range(first, count), map_by_row ? map : map.from(first), map_by_row,
                map_by_row ? weights_from(first) : weights};
    }

    const double* weights_from(Index first) const { return weights ? weights + first : nullptr; }
};

// Where a product goes. The map runs backwards: column j receives
// (y * scale[j] + offset[j]) + origin[j], added to what is there if `add` is set.
template <class T>
struct Destination {
    MutableView view;
    Affine<T> map = {};
    bool add = false;

    Destination row_range(Index first, Index count) const {
        return {view.row_range(first, count), map, add};
    }

    Destination column_range(Index first, Index count) const {
        return {view.column_range(first, count), map.from(first), add};
    }
};

} // namespace prinax
