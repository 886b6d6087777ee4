// Packing for the integer dot products: each lane holds neighbouring columns of one row, as signed
// integers. Unsigned data are moved down by half their range.
#pragma once

#include <cstdint>

#include "kernels/kernel_set.hpp"
#include "simd/lanes.hpp"

namespace prinax::micro {

// Bits is the unsigned type of the elements' size.
template <class S, class Bits>
void pack_integers(const Operand<std::int32_t>& a, std::int32_t* panels, Index panel_stride,
                   Lookahead&) {
    constexpr Index width = S::panel_vectors * S::lanes, per_lane = S::per_lane;
    constexpr bool widened = per_lane * bytes_of<Bits> < 4;
    constexpr std::uint32_t signs = widened ? 0x00800080 : per_lane == 4 ? 0x80808080 : 0x80008000;
    const View& x = a.view;
    const std::uint32_t flip = x.type == Type::uint8 || x.type == Type::uint16 ? signs : 0;
    const Index down = x.row_stride, across = x.column_stride, whole_steps = x.columns / per_lane;
    const auto join = [=](const Bits* p, Index stride) {
        std::uint32_t lane = 0;
        PRINAX_UNROLL
        for (Index k = 0; k < per_lane; ++k)
            lane |= std::uint32_t{p[k * stride]} << k * 32 / per_lane;
        lane ^= flip;
        if constexpr (widened)
            lane = ((lane ^ signs) + 0x7F807F80) ^ 0x80008000; // extends the signs
        return static_cast<std::int32_t>(lane);
    };
    for (Index first = 0; first < x.rows; first += width, panels += panel_stride) {
        const Index rows = simd::least(width, x.rows - first);
        const Bits* __restrict const from = reinterpret_cast<const Bits*>(x.data) + first * down;
        std::int32_t* __restrict const to = panels;
        if (down == 1) {
            for (Index d = 0; d < whole_steps; ++d)
                for (Index i = 0; i + S::lanes <= rows; i += S::lanes)
                    for (Index lane = i; lane < i + S::lanes; ++lane)
                        to[d * width + lane] = join(from + lane + per_lane * d * across, across);
        }
        for (Index i = down == 1 ? rows - rows % S::lanes : 0; i < rows; ++i)
            for (Index d = 0; d < whole_steps; ++d)
                to[d * width + i] = across == 1
                                        ? join(from + i * down + per_lane * d, 1)
                                        : join(from + i * down + per_lane * d * across, across);
        const Index left = x.columns % per_lane;
        for (Index i = 0; i < rows && left > 0; ++i) {
            Bits last[per_lane];
            for (Index k = 0; k < per_lane; ++k)
                last[k] = k < left ? from[i * down + (per_lane * whole_steps + k) * across]
                                   : static_cast<Bits>(flip);
            to[whole_steps * width + i] = join(last, 1);
        }
        for (Index i = rows; i % S::lanes != 0; ++i)
            for (Index d = 0; per_lane * d < x.columns; ++d) to[d * width + i] = 0;
    }
}

template <class S>
consteval IntegerKernels integer_kernels(auto pack, auto gram_tile, auto add_rows) {
    Kernels<std::int32_t> kernels{};
    kernels.lanes = S::lanes;
    kernels.panel_width = S::panel_vectors * S::lanes;
    kernels.tile_columns = S::tile_columns;
    kernels.per_lane = S::per_lane;
    kernels.block_bytes = S::block_bytes;
    kernels.rate = 1.5 * S::lanes * S::per_lane; // packing takes about a quarter of the time
    kernels.pack_ahead = pack;
    kernels.gram_tile = gram_tile;
    kernels.add_rows = add_rows;
    return {kernels, S::bias};
}

} // namespace prinax::micro
