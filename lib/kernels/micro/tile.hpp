// The outer-product register tile: Vectors x Columns accumulators, each a vector of rows of c.
#pragma once

#include "kernels/micro/prefetch.hpp"

namespace prinax::micro {

// Asks for c now, so that it has arrived when the sums are ready. Unrolled, it would tempt the
// compiler to keep every address for the stores at the end.
template <class S, int Vectors, class Sum>
PRINAX_INLINE void prefetch_result(const Sum* c, Index stride, int columns) {
#pragma GCC unroll 1
    for (; columns > 0; --columns, c += stride) {
        PRINAX_UNROLL
        for (Index i = 0; i < Vectors * S::lanes; i += cache_line / bytes_of<Sum>)
            __builtin_prefetch(c + i, 1, 2);
    }
}

// sum(i, j) += a(i) b(j), for one step of depth.
template <class S, int Vectors, int Columns>
PRINAX_INLINE void add_outer_product(typename S::Vector (&sum)[Columns][Vectors],
                                     const typename S::Element* a, const typename S::Element* b,
                                     Index b_stride) {
    typename S::Vector rows[Vectors];
    PRINAX_UNROLL
    for (int i = 0; i < Vectors; ++i) rows[i] = S::load(a + i * S::lanes);
    PRINAX_UNROLL
    for (int j = 0; j < Columns; ++j) {
        const auto column = S::splat(b[j * b_stride]);
        PRINAX_UNROLL
        for (int i = 0; i < Vectors; ++i) sum[j][i] = S::fma(rows[i], column, sum[j][i]);
    }
}

template <class S, class Sum>
struct PlainTile {
    using T = typename S::Element;
    using Job = Tile<T, Sum>;
    static constexpr int most_columns = S::tile_columns;

    template <int Vectors, int Columns>
    static void run(const Job& tile, Lookahead& lookahead) {
        constexpr Index width = S::panel_vectors * S::lanes;
        prefetch_result<S, Vectors>(tile.c, tile.c_stride, tile.columns);
        typename S::Vector sum[Columns][Vectors];
        PRINAX_UNROLL
        for (int k = 0; k < Columns * Vectors; ++k) sum[k / Vectors][k % Vectors] = S::splat(0);

        Lookahead ahead = lookahead;
        const T* a = tile.a;
        const T* b = tile.b;
        const Index b_depth_stride = tile.b_depth_stride, b_column_stride = tile.b_column_stride;
        for (Index left = tile.depth; left > 0; left -= depth_per_prefetch) {
            prefetch_some(ahead);
            const T* const stop = a + simd::least(left, depth_per_prefetch) * width;
            do {
                add_outer_product<S>(sum, a, b, b_column_stride);
                a += width;
                b += b_depth_stride;
            } while (a != stop);
        }
        lookahead.next = ahead.next;

        const auto finish = [&](const auto& put) {
            Sum* c = tile.c;
            const Index c_stride = tile.c_stride;
            PRINAX_UNROLL
            for (int j = 0; j < Columns; ++j, c += c_stride) {
                PRINAX_UNROLL
                for (int i = 0; i < Vectors; ++i) put(c + i * S::lanes, sum[j][i]);
            }
        };
        if constexpr (!std::is_same_v<Sum, T>)
            finish([](Sum* c, auto v) { S::add_to(c, v); });
        else if (tile.overwrite)
            finish([](Sum* c, auto v) { S::store(c, v); });
        else
            finish([](Sum* c, auto v) { S::store(c, S::load(c) + v); });
    }
};

template <class S>
void drain(typename S::Element* recent, Index count, double* sums) {
    for (Index i = 0; i < count; i += S::lanes) {
        S::add_to(sums + i, S::load(recent + i));
        S::store(recent + i, S::splat(0));
    }
}

// Runs the instance of a tile that has the job's size, so that edges cost no padding.
template <class S, class Kind, int Vectors = S::panel_vectors, int Columns = Kind::most_columns>
void run_tile(const typename Kind::Job& tile, Lookahead& ahead) {
    if constexpr (Vectors > 1)
        if (tile.vectors < Vectors) return run_tile<S, Kind, Vectors - 1, Columns>(tile, ahead);
    if constexpr (Columns > 1)
        if (tile.columns < Columns) return run_tile<S, Kind, Vectors, Columns - 1>(tile, ahead);
    Kind::template run<Vectors, Columns>(tile, ahead);
}

} // namespace prinax::micro
