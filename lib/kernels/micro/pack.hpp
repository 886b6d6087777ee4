// Packing: reads an operand once, a square of lanes x lanes elements at a time, and leaves it
// converted, shifted and scaled in panels. Strides, types and edges end here.
#pragma once

#include "kernels/kernel_set.hpp"
#include "simd/lanes.hpp"

namespace prinax::micro {

using simd::least;

// Which neighbours in the source are neighbours in memory.
enum class Adjacent { rows, columns, neither };
enum class MapBy { nothing, row, column };

template <class S, class From, Adjacent adjacent, MapBy map_by>
struct Packer {
    using T = typename S::Element;
    using Vector = typename S::Vector;
    static constexpr int lanes = S::lanes;
    static constexpr Index width = S::panel_vectors * lanes;

    const From* data;
    Index row_stride;
    Index column_stride;
    Affine<T> map;

    // v[d] = column d of the square at x, which has `rows` rows and at most Depth columns.
    template <int Depth, bool whole>
    PRINAX_INLINE void load(const From* x, int rows, int depth, Vector* v) const {
        const auto run = [](const From* p, int count) {
            return whole ? S::load(p) : S::load_first(p, count);
        };
        if constexpr (adjacent == Adjacent::rows) {
            PRINAX_UNROLL
            for (int d = 0; d < Depth; ++d, x += column_stride)
                v[d] = d < depth ? run(x, rows) : S::splat(0);
        } else if constexpr (adjacent == Adjacent::columns) {
            PRINAX_UNROLL
            for (int i = 0; i < lanes; ++i, x += row_stride)
                v[i] = i < rows ? run(x, depth) : S::splat(0);
            simd::transpose<S, Depth>(v);
        } else {
            T staged[Depth][lanes] = {};
            for (int i = 0; i < rows; ++i)
                for (int d = 0; d < depth; ++d)
                    staged[d][i] = static_cast<T>(x[i * row_stride + d * column_stride]);
            PRINAX_UNROLL
            for (int d = 0; d < Depth; ++d) v[d] = S::load(staged[d]);
        }
    }

    template <int Depth, bool whole>
    PRINAX_INLINE void square(Index i, Index j, int rows, int depth, T* out) const {
        Vector v[lanes];
        load<Depth, whole>(data + i * row_stride + j * column_stride, rows, depth, v);
        if constexpr (map_by == MapBy::row) {
            const auto part = [&](const T* p) {
                return whole ? S::load(p + i) : S::load_first(p + i, rows);
            };
            const Vector origin = part(map.origin), offset = part(map.offset),
                         scale = part(map.scale);
            PRINAX_UNROLL
            for (int d = 0; d < Depth; ++d) v[d] = ((v[d] - origin) - offset) * scale;
        }
        PRINAX_UNROLL
        for (int d = 0; d < Depth; ++d) {
            if (d == depth) break;
            if constexpr (map_by == MapBy::column)
                v[d] = ((v[d] - S::splat(map.origin[j + d])) - S::splat(map.offset[j + d])) *
                       S::splat(map.scale[j + d]);
            S::store(out + d * width, v[d]);
        }
        if constexpr (map_by == MapBy::column && !whole)
            if (rows < lanes) // the map has moved the padding off zero
                for (int d = 0; d < depth; ++d)
                    S::store(out + d * width, S::load_first(out + d * width, rows));
    }

    // A shallow square skips most of the transposition, which is what narrow data spend time on.
    PRINAX_INLINE void any_square(Index i, Index j, int rows, int depth, T* out) const {
        if (rows == lanes && depth == lanes) return square<lanes, true>(i, j, lanes, lanes, out);
        if constexpr (adjacent == Adjacent::columns && lanes >= 8) {
            if (rows == lanes && depth <= lanes / 4)
                return square<lanes / 4, false>(i, j, lanes, depth, out);
            if (rows == lanes && depth <= lanes / 2)
                return square<lanes / 2, false>(i, j, lanes, depth, out);
        }
        square<lanes, false>(i, j, rows, depth, out);
    }

    // Walks the source in the order in which it lies in memory.
    [[gnu::noinline]] static void pack(const Operand<T>& a, T* panels, Index panel_stride) {
        const Packer packer{reinterpret_cast<const From*>(a.view.data), a.view.row_stride,
                            a.view.column_stride, a.map};
        const Index rows = a.view.rows, depth = a.view.columns;
        constexpr bool down = adjacent == Adjacent::rows;
        for (Index outer = 0; outer < (down ? depth : rows); outer += lanes)
            for (Index inner = 0; inner < (down ? rows : depth); inner += lanes) {
                const Index i = down ? inner : outer, j = down ? outer : inner;
                packer.any_square(i, j, static_cast<int>(least(lanes, rows - i)),
                                  static_cast<int>(least(lanes, depth - j)),
                                  panels + i / width * panel_stride + j * width + i % width);
            }
    }
};

template <class S, class From, Adjacent adjacent>
void pack_mapped(const Operand<typename S::Element>& a, typename S::Element* panels, Index stride) {
    if (!a.map.origin)
        Packer<S, From, adjacent, MapBy::nothing>::pack(a, panels, stride);
    else if (a.map_by_row)
        Packer<S, From, adjacent, MapBy::row>::pack(a, panels, stride);
    else
        Packer<S, From, adjacent, MapBy::column>::pack(a, panels, stride);
}

// The arithmetic is never narrower than the data.
template <class S>
void pack(const Operand<typename S::Element>& a, typename S::Element* panels, Index stride) {
    with_type(a.view.type, [&]<class From>(From) {
        if constexpr (sizeof(From) > sizeof(typename S::Element))
            __builtin_unreachable();
        else if (a.view.row_stride == 1)
            pack_mapped<S, From, Adjacent::rows>(a, panels, stride);
        else if (a.view.column_stride == 1)
            pack_mapped<S, From, Adjacent::columns>(a, panels, stride);
        else
            pack_mapped<S, From, Adjacent::neither>(a, panels, stride);
    });
}

} // namespace prinax::micro
