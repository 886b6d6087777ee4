// The Gram kernels for 16-bit data, two columns of the operand to a lane.
//
// Two products can overflow an int32, so the tile's sums wrap. A sum known modulo 2^32 is exact,
// though, given any guess within 2^31 of it:
//
//   - With n terms, sum a sum b / n is off by at most |a - mean a| |b - mean b| (Cauchy-Schwarz).
//     That is free, and near enough for deviations up to about 3,300, whatever the means.
//   - Otherwise a second tile gives 256 sum (a >> 8) b, which is near enough for any values up to a
//     depth of 128.
//
// So a panel has two steps after its depth: each row's sum, and its norm about its mean.
#pragma once

#include "kernels/micro/pack_integers.hpp"
#include "kernels/micro/tile.hpp"

namespace prinax::micro {

static_assert(gram_depth <= 128);

// The primitives of S, multiplying by only the upper byte of each a.
template <class S>
struct UpperBytes : S {
    using Vector = typename S::Vector;
    static Vector fma(Vector a, Vector b, Vector c) { return S::fma(S::upper_bytes(a), b, c); }
};

// The integer nearest to `guess` that equals `wrapped` modulo 2^32.
PRINAX_INLINE double unwrap(double wrapped, double guess) {
    constexpr double rounder = 0x1.8p84; // its last place is 2^32
    return wrapped + (((guess - wrapped) + rounder) - rounder);
}

template <class S>
void summarise_words(std::int32_t* rows, Index depth) {
    constexpr Index width = S::panel_vectors * S::lanes;
    auto sum = S::splat(0), square = sum, upper_square = sum;
    for (Index d = 0; d < depth; ++d) {
        const auto a = S::load(rows + d * width);
        sum = S::fma(a, S::splat(0x00010001), sum);
        square = S::fma(a, a, square);
        upper_square = UpperBytes<S>::fma(a, a, upper_square);
    }
    std::int32_t* const sums = rows + depth * width;
    std::int32_t wrapped[S::lanes], upper[S::lanes];
    S::store(sums, sum);
    S::store(wrapped, square);
    S::store(upper, upper_square);
    const double share = 0.5 / static_cast<double>(depth);
    for (Index i = 0; i < S::lanes; ++i) {
        const double scatter = unwrap(wrapped[i], 256.0 * upper[i]) - share * sums[i] * sums[i];
        sums[width + i] = static_cast<std::int32_t>(__builtin_sqrt(scatter + 1) + 1); // rounded up
    }
}

template <class S>
void pack_words(const Operand<std::int32_t>& a, std::int32_t* panels, Index panel_stride,
                Lookahead& ahead) {
    constexpr Index width = S::panel_vectors * S::lanes;
    pack_integers<S, std::uint16_t>(a, panels, panel_stride, ahead);
    for (Index i = 0; i < a.view.rows; i += S::lanes)
        summarise_words<S>(panels + i / width * panel_stride + i % width, (a.view.columns + 1) / 2);
}

template <class S>
void add_word_rows(const std::int32_t* panel, int vectors, Index depth, double* sums) {
    for (Index i = 0; i < vectors * Index{S::lanes}; i += S::lanes)
        S::add_to(sums + i, S::load(panel + depth * S::panel_vectors * S::lanes + i));
}

// a and b both lie in panels.
template <class S>
void word_tile(const Tile<std::int32_t, double>& tile, Lookahead& ahead) {
    constexpr Index width = S::panel_vectors * S::lanes;
    const Index rows = tile.vectors * Index{S::lanes};
    const std::int32_t* const a_sums = tile.a + tile.depth * width;
    const std::int32_t* const b_sums = tile.b + tile.depth * width;
    const auto largest_norm = [](const std::int32_t* sums, Index count) {
        std::int32_t largest = 0;
        for (Index i = width; i < width + count; ++i)
            largest = sums[i] > largest ? sums[i] : largest;
        return Index{largest};
    };

    alignas(cache_line) std::int32_t wrapped[S::tile_columns * width],
        upper[S::tile_columns * width];
    const auto into = [&](std::int32_t* c) {
        return Tile<std::int32_t, std::int32_t>{
            tile.vectors, tile.columns, tile.depth, tile.a, tile.b, width, 1, c, width, true};
    };
    const auto finish = [&](const auto& guess) {
        for (Index j = 0; j < tile.columns; ++j)
            for (Index first = 0; first < rows; first += S::lanes) {
#pragma omp simd
                for (Index i = first; i < first + S::lanes; ++i)
                    tile.c[i + j * tile.c_stride] += unwrap(wrapped[i + j * width], guess(i, j));
            }
    };
    prefetch_result<S, S::panel_vectors>(tile.c, tile.c_stride, tile.columns);
    run_tile<S, PlainTile<S, std::int32_t>>(into(wrapped), ahead);
    if (largest_norm(a_sums, rows) * largest_norm(b_sums, tile.columns) < Index{1} << 31) {
        const double share = 0.5 / static_cast<double>(tile.depth);
        finish([&](Index i, Index j) { return a_sums[i] * (share * b_sums[j]); });
    } else {
        run_tile<S, PlainTile<UpperBytes<S>, std::int32_t>>(into(upper), ahead);
        finish([&](Index i, Index j) { return 256.0 * upper[i + j * width]; });
    }
}

template <class S>
consteval IntegerKernels word_kernels() {
    return integer_kernels<S>(pack_words<S>, word_tile<S>, add_word_rows<S>);
}

} // namespace prinax::micro
