// The two steps of a residual that no product kernel offers.
#pragma once

#include "kernels/kernel_set.hpp"
#include "simd/lanes.hpp"

namespace prinax::micro {

// Takes Columns columns at a time while it can, then half as many.
template <class S, int Columns = 8>
void subtract_columns(const typename S::Element* b, Index b_stride, Index depth, Index columns,
                      const typename S::Element* y, typename S::Element* x) {
    for (; columns >= Columns; columns -= Columns, b += Columns * b_stride, y += Columns) {
        typename S::Vector factor[Columns];
        PRINAX_UNROLL
        for (int j = 0; j < Columns; ++j) factor[j] = S::splat(-y[j]);
        const auto update = [&](Index d, const auto& load) {
            auto rest = S::load(x + d);
            PRINAX_UNROLL
            for (int j = 0; j < Columns; ++j)
                rest = S::fma(load(b + j * b_stride + d), factor[j], rest);
            S::store(x + d, rest);
        };
        Index d = 0;
        for (; d + S::lanes <= depth; d += S::lanes)
            update(d, [](const auto* p) { return S::load(p); });
        if (d < depth)
            update(d, [&](const auto* p) { return S::load_first(p, static_cast<int>(depth - d)); });
    }
    if constexpr (Columns > 1) subtract_columns<S, Columns / 2>(b, b_stride, depth, columns, y, x);
}

template <class S>
void add_squares(const typename S::Element* panel, int vectors, Index depth,
                 const typename S::Element* factors, typename S::Element* squares) {
    constexpr Index width = S::panel_vectors * S::lanes;
    for (int v = 0; v < vectors; ++v, panel += S::lanes, squares += S::lanes) {
        const auto square = [&](Index d) {
            const auto a = S::load(panel + d * width), b = factors ? a * S::splat(factors[d]) : a;
            return b * b;
        };
        auto sum = S::splat(0);
        Index d = 0;
        for (; d + 4 <= depth; d += 4)
            sum = sum + ((square(d) + square(d + 1)) + (square(d + 2) + square(d + 3)));
        for (; d < depth; ++d) sum = sum + square(d);
        S::store(squares, S::load(squares) + sum);
    }
}

} // namespace prinax::micro
