// The dot-product register tiles, for results too small to fill a vector. The summed index runs
// along the lanes, so no lane is wasted, and each accumulator is summed across at the end.
#pragma once

#include "kernels/micro/tile.hpp"

namespace prinax::micro {

template <class S, int Columns, bool diagonal>
void sized_dot_tile(const DotTile<typename S::Element>& tile, Lookahead& lookahead) {
    using Vector = typename S::Vector;
    constexpr int side = S::dot_columns;
    constexpr int rows = diagonal ? Columns : side;
    constexpr int triangle = side * (side + 1) / 2;
    constexpr int results = (diagonal ? triangle + Columns : side * Columns) + S::lanes - 1;
    constexpr int slots = results / S::lanes * S::lanes;
    constexpr Index width = S::panel_vectors * S::lanes;

    Vector sum[slots];
    PRINAX_UNROLL
    for (int k = 0; k < slots; ++k) sum[k] = S::splat(0);

    Lookahead ahead = lookahead;
    Index panel = 0;
    for (Index left = tile.vectors; left > 0;
         left -= S::panel_vectors, panel += tile.panel_stride) {
        prefetch_some(ahead);
        const Index stop = panel + simd::least(left, S::panel_vectors) * S::lanes;
        for (Index at = panel; at != stop; at += S::lanes) {
            Vector a[rows];
            PRINAX_UNROLL
            for (int i = 0; i < rows; ++i) a[i] = S::load(tile.a + at + i * width);
            PRINAX_UNROLL
            for (int j = 0; j < Columns; ++j) {
                const Vector b = diagonal ? a[j] : S::load(tile.b + at + j * width);
                const int first = diagonal ? j * (j + 1) / 2 : j * side;
                PRINAX_UNROLL
                for (int i = 0; i < (diagonal ? j + 1 : rows); ++i)
                    sum[first + i] = S::fma(a[i], b, sum[first + i]);
                if constexpr (diagonal) sum[triangle + j] = sum[triangle + j] + b;
            }
        }
    }
    lookahead.next = ahead.next;

    double* const c = tile.c;
    PRINAX_UNROLL
    for (int k = 0; k < slots; k += S::lanes) S::add_to(c + k, simd::lane_totals<S>(sum + k));
}

template <class S, int Columns = S::dot_columns>
void dot_tile(const DotTile<typename S::Element>& tile, Lookahead& ahead) {
    if constexpr (Columns > 1)
        if (tile.columns < Columns) return dot_tile<S, Columns - 1>(tile, ahead);
    if (tile.a == tile.b)
        sized_dot_tile<S, Columns, true>(tile, ahead);
    else
        sized_dot_tile<S, Columns, false>(tile, ahead);
}

// Takes Columns columns at a time while it can, then half as many.
template <class S, int Columns = 8>
void row_product(const typename S::Element* x, const typename S::Element* b, Index b_stride,
                 Index depth, Index columns, typename S::Element* y) {
    const Index whole = depth / S::lanes * S::lanes;
    for (; columns >= Columns; columns -= Columns, b += Columns * b_stride, y += Columns) {
        constexpr int slots = Columns > S::lanes ? Columns : S::lanes;
        typename S::Vector sum[slots] = {};
        const auto tail = whole < depth ? S::load(x + whole) : S::splat(0);
        PRINAX_UNROLL
        for (int j = 0; j < Columns; ++j)
            sum[j] =
                tail * S::load_first(b + j * b_stride + whole, static_cast<int>(depth - whole));
        for (Index d = 0; d < whole; d += S::lanes) {
            const auto part = S::load(x + d);
            PRINAX_UNROLL
            for (int j = 0; j < Columns; ++j)
                sum[j] = S::fma(part, S::load(b + j * b_stride + d), sum[j]);
        }
        if constexpr (Columns >= 4) {
            typename S::Element totals[slots];
            PRINAX_UNROLL
            for (int j = 0; j < slots; j += S::lanes)
                S::store(totals + j, simd::lane_totals<S>(sum + j));
            for (int j = 0; j < Columns; ++j) y[j] += totals[j];
        } else {
            for (int j = 0; j < Columns; ++j) y[j] += simd::total<S>(sum[j]);
        }
    }
    if constexpr (Columns > 1) row_product<S, Columns / 2>(x, b, b_stride, depth, columns, y);
}

} // namespace prinax::micro
