// The Gram kernels for 8-bit data. One step of a panel holds four columns of the operand, as the
// signed bytes of each lane, so the float tile serves unchanged. Unsigned data are moved down by
// 128.
#pragma once

#include <cstdint>

#include "kernels/micro/tile.hpp"

namespace prinax::micro {

template <class S>
void pack_bytes(const Operand<std::int32_t>& a, std::int32_t* panels, Index panel_stride,
                Lookahead&) {
    constexpr Index width = S::panel_vectors * S::lanes;
    const View& x = a.view;
    const auto* const data = reinterpret_cast<const std::uint8_t*>(x.data);
    const std::uint32_t flip = x.type == Type::uint8 ? 0x80808080 : 0;
    const Index down = x.row_stride, across = x.column_stride, whole_steps = x.columns / 4;
    const auto word = [=](const std::uint8_t* p, Index stride) {
        return static_cast<std::int32_t>(flip ^ (p[0] | std::uint32_t{p[stride]} << 8 |
                                                 std::uint32_t{p[2 * stride]} << 16 |
                                                 std::uint32_t{p[3 * stride]} << 24));
    };
    for (Index first = 0; first < x.rows; first += width, panels += panel_stride) {
        const Index rows = simd::least(width, x.rows - first);
        const std::uint8_t* __restrict const from = data + first * down;
        std::int32_t* __restrict const to = panels;
        if (down == 1 && rows == width) {
            for (Index d = 0; d < whole_steps; ++d)
                for (Index i = 0; i < width; i += S::lanes)
                    for (Index lane = i; lane < i + S::lanes; ++lane)
                        to[d * width + lane] = word(from + lane + 4 * d * across, across);
        } else {
            for (Index i = 0; i < rows; ++i)
                for (Index d = 0; d < whole_steps; ++d)
                    to[d * width + i] = across == 1
                                            ? word(from + i * down + 4 * d, 1)
                                            : word(from + i * down + 4 * d * across, across);
        }
        const Index left = x.columns % 4;
        for (Index i = 0; i < rows && left > 0; ++i) {
            std::uint8_t last[4];
            for (Index k = 0; k < 4; ++k)
                last[k] = k < left ? from[i * down + (4 * whole_steps + k) * across] : flip & 0xFF;
            to[whole_steps * width + i] = word(last, 1);
        }
        for (Index i = rows; i % S::lanes != 0; ++i)
            for (Index d = 0; 4 * d < x.columns; ++d) to[d * width + i] = 0;
    }
}

template <class S>
void add_byte_rows(const std::int32_t* panel, int vectors, Index depth, double* sums) {
    constexpr Index width = S::panel_vectors * S::lanes;
    const auto ones = S::splat(static_cast<std::int32_t>(0x01010101U * ((1U - S::bias) & 0xFF)));
    for (Index i = 0; i < vectors * Index{S::lanes}; i += S::lanes) {
        auto sum = S::splat(0);
        for (Index d = 0; d < depth; ++d) sum = S::fma(ones, S::load(panel + d * width + i), sum);
        S::add_to(sums + i, sum);
    }
}

template <class S>
consteval ByteKernels byte_kernels() {
    Kernels<std::int32_t> kernels{};
    kernels.lanes = S::lanes;
    kernels.panel_width = S::panel_vectors * S::lanes;
    kernels.tile_columns = S::tile_columns;
    kernels.pack_ahead = pack_bytes<S>;
    kernels.gram_tile = run_tile<S, PlainTile<S, double>>;
    kernels.add_rows = add_byte_rows<S>;
    return {kernels, S::bias};
}

} // namespace prinax::micro
