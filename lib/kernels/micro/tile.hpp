// The outer-product register tile: Vectors x Columns accumulators, each a vector of rows of c.
#pragma once

#include "kernels/kernel_set.hpp"
#include "simd/lanes.hpp"

namespace prinax::micro {

// Prefetches into the second-level cache, where the lines do not displace the panels.
PRINAX_INLINE void prefetch_some(Lookahead& ahead) {
    const Index* const stop = ahead.next + simd::least(ahead.pace, ahead.end - ahead.next);
    for (; ahead.next != stop; ++ahead.next) __builtin_prefetch(ahead.base + *ahead.next, 0, 2);
}

// Asks for c now, so that it has arrived when the sums are ready.
template <class S, int Vectors, int Columns, class Sum>
PRINAX_INLINE void prefetch_result(const Sum* c, Index stride) {
    PRINAX_UNROLL
    for (int j = 0; j < Columns; ++j) PRINAX_UNROLL
    for (Index i = 0; i < Vectors * S::lanes; i += cache_line / bytes_of<Sum>)
        __builtin_prefetch(c + j * stride + i, 1, 2);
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
        prefetch_result<S, Vectors, Columns>(tile.c, tile.c_stride);
        typename S::Vector sum[Columns][Vectors];
        PRINAX_UNROLL
        for (int k = 0; k < Columns * Vectors; ++k) sum[k / Vectors][k % Vectors] = S::splat(0);

        Lookahead ahead = lookahead;
        const T* a = tile.a;
        const T* b = tile.b;
        for (Index left = tile.depth; left > 0; left -= depth_per_prefetch) {
            prefetch_some(ahead);
            const T* const stop = a + simd::least(left, depth_per_prefetch) * width;
            do {
                add_outer_product<S>(sum, a, b, tile.b_column_stride);
                a += width;
                b += tile.b_depth_stride;
            } while (a != stop);
        }
        lookahead.next = ahead.next;

        Sum* const c = tile.c;
        const Index c_stride = tile.c_stride;
        const bool overwrite = tile.overwrite;
        PRINAX_UNROLL
        for (int k = 0; k < Columns * Vectors; ++k) {
            const int j = k / Vectors, i = k % Vectors;
            Sum* const out = c + j * c_stride + i * S::lanes;
            if constexpr (std::is_same_v<Sum, T>)
                S::store(out, overwrite ? sum[j][i] : S::load(out) + sum[j][i]);
            else
                S::add_to(out, sum[j][i]);
        }
    }
};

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
