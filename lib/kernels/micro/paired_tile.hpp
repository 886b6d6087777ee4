// A tile that passes the FMA peak on CPUs whose adders are separate from their FMA units.
//
// Winograd (1968): a0 b0 + a1 b1 = (a0 + b1)(a1 + b0) - a0 a1 - b0 b1. The last two terms depend on
// one operand each, so they are summed once per panel. One paired step and one plain step do three
// products with two FMAs and two adds, which keeps all four pipes busy.
//
// The rounding error of a paired step goes with (|a| + |b|)^2, not |a| |b|. So each row of a panel
// is first balanced: scaled by a power of two to a norm near 1, afresh in every block. Two steps
// appended to the panel hold what the tile needs to undo it all:
//
//     depth:      minus the sum of a0 a1 over the pairs, after scaling
//     depth + 1:  the row's size, by which it was divided; 0 for a row of zeros
#pragma once

#include <cstdint>

#include "kernels/micro/tile.hpp"

namespace prinax::micro {

// For each lane, size = the power of two that brings sqrt(squares) into [0.7, 1.4), and its
// inverse.
template <class S>
PRINAX_INLINE void choose_sizes(const typename S::Element* squares, typename S::Element* sizes,
                                typename S::Element* inverses) {
    using T = typename S::Element;
    using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
    constexpr int fraction_bits = sizeof(T) == 8 ? 52 : 23;
    constexpr Bits bias = sizeof(T) == 8 ? 1023 : 127;
    for (int i = 0; i < S::lanes; ++i) {
        const Bits bits = __builtin_bit_cast(Bits, squares[i]);
        const Bits exponent = (((bits >> fraction_bits) & (2 * bias + 1)) + bias + 1) / 2;
        sizes[i] = __builtin_bit_cast(T, bits == 0 ? 0 : exponent << fraction_bits);
        inverses[i] = __builtin_bit_cast(T, (2 * bias - exponent) << fraction_bits);
    }
}

template <class S>
void balance(typename S::Element* panel, int vectors, Index depth, double* sums) {
    using T = typename S::Element;
    constexpr Index width = S::panel_vectors * S::lanes;
    for (int v = 0; v < vectors; ++v, panel += S::lanes, sums += S::lanes) {
        auto sum = S::splat(0), pairs = sum, squares0 = sum, squares1 = sum, squares2 = sum;
        Index d = 0;
        for (; d + 3 <= depth; d += 3) {
            const T* const a = panel + d * width;
            const auto a0 = S::load(a), a1 = S::load(a + width), a2 = S::load(a + 2 * width);
            sum = sum + ((a0 + a1) + a2);
            pairs = S::fma(a0, a1, pairs);
            squares0 = S::fma(a0, a0, squares0);
            squares1 = S::fma(a1, a1, squares1);
            squares2 = S::fma(a2, a2, squares2);
        }
        for (; d < depth; ++d) {
            const auto a = S::load(panel + d * width);
            sum = sum + a;
            squares0 = S::fma(a, a, squares0);
        }
        S::add_to(sums, sum);

        T squares[S::lanes], inverses[S::lanes];
        S::store(squares, squares0 + squares1 + squares2);
        choose_sizes<S>(squares, panel + (depth + 1) * width, inverses);
        const auto inverse = S::load(inverses);
        for (d = 0; d < depth; ++d)
            S::store(panel + d * width, S::load(panel + d * width) * inverse);
        S::store(panel + depth * width, S::splat(0) - pairs * inverse * inverse);
    }
}

template <class S>
struct PairedTile {
    using T = typename S::Element;
    using Vector = typename S::Vector;
    using Job = Tile<T, double>;
    static constexpr int most_columns = S::paired_columns;
    static constexpr Index width = S::panel_vectors * S::lanes;

    // Steps 0 and 1 paired, then step 2 plain.
    template <int Vectors, int Columns>
    PRINAX_INLINE static void add_three_steps(Vector (&sum)[Columns][Vectors], const T* a,
                                              const T* b) {
        Vector a0[Vectors], a1[Vectors], a2[Vectors];
        PRINAX_UNROLL
        for (int i = 0; i < Vectors; ++i) {
            a0[i] = S::load(a + i * S::lanes);
            a1[i] = S::load(a + width + i * S::lanes);
            a2[i] = S::load(a + 2 * width + i * S::lanes);
        }
        PRINAX_UNROLL
        for (int j = 0; j < Columns; ++j) {
            const Vector b0 = S::splat(b[j]), b1 = S::splat(b[width + j]),
                         b2 = S::splat(b[2 * width + j]);
            PRINAX_UNROLL
            for (int i = 0; i < Vectors; ++i)
                sum[j][i] = S::fma(a0[i] + b1, a1[i] + b0, S::fma(a2[i], b2, sum[j][i]));
        }
    }

    template <int Vectors, int Columns>
    static void run(const Job& tile, Lookahead& lookahead) {
        prefetch_result<S, Vectors>(tile.c, tile.c_stride, tile.columns);
        const T* a = tile.a;
        const T* b = tile.b;
        const T* const a_end = a + tile.depth * width;
        const T* const b_end = b + tile.depth * width;
        Vector sum[Columns][Vectors];
        PRINAX_UNROLL
        for (int k = 0; k < Columns * Vectors; ++k) {
            const int j = k / Vectors, i = k % Vectors;
            sum[j][i] = S::load(a_end + i * S::lanes) + S::splat(b_end[j]);
        }

        Lookahead ahead = lookahead;
        for (Index left = tile.depth / 3; left > 0; left -= depth_per_prefetch / 3) {
            prefetch_some(ahead);
            const T* const stop = a + simd::least(left, depth_per_prefetch / 3) * 3 * width;
            for (; a != stop; a += 3 * width, b += 3 * width) add_three_steps(sum, a, b);
        }
        for (; a != a_end; a += width, b += width) add_outer_product<S>(sum, a, b, 1);
        lookahead.next = ahead.next;

        double* const c = tile.c;
        const Index c_stride = tile.c_stride;
        PRINAX_UNROLL
        for (int k = 0; k < Columns * Vectors; ++k) {
            const int j = k / Vectors, i = k % Vectors;
            S::add_to(c + j * c_stride + i * S::lanes, sum[j][i] *
                                                           S::load(a_end + width + i * S::lanes) *
                                                           S::splat(b_end[width + j]));
        }
    }
};

} // namespace prinax::micro
