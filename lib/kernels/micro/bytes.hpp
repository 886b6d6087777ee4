// The Gram kernels for 8-bit data. Each lane of a panel holds four columns of the operand as signed
// bytes, or two as words, so the float tile serves unchanged.
#pragma once

#include "kernels/micro/pack_integers.hpp"
#include "kernels/micro/tile.hpp"

namespace prinax::micro {

template <class S>
void add_byte_rows(const std::int32_t* panel, int vectors, Index depth, double* sums) {
    constexpr Index width = S::panel_vectors * S::lanes;
    constexpr std::uint32_t each = S::per_lane == 4 ? 0x01010101 : 0x00010001;
    const auto ones = S::splat(static_cast<std::int32_t>(each * ((1U - S::bias) & 0xFF)));
    for (Index i = 0; i < vectors * Index{S::lanes}; i += S::lanes) {
        auto sum = S::splat(0);
        for (Index d = 0; d < depth; ++d) sum = S::fma(ones, S::load(panel + d * width + i), sum);
        S::add_to(sums + i, sum);
    }
}

template <class S>
consteval IntegerKernels byte_kernels() {
    return integer_kernels<S>(pack_integers<S, std::uint8_t>, run_tile<S, PlainTile<S, double>>,
                              add_byte_rows<S>);
}

} // namespace prinax::micro
