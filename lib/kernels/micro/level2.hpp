// Matrix-vector kernels.
#pragma once

#include "kernels/kernel_set.hpp"
#include "simd/lanes.hpp"

namespace prinax::micro {

// Takes Columns columns at a time while it can, then half as many.
template <class S, int Columns = 8>
void add_columns(const double* a, Index stride, Index rows, Index columns, const double* x,
                 double* y) {
    for (; columns >= Columns; columns -= Columns, a += Columns * stride, x += Columns) {
        typename S::Vector factor[Columns];
        PRINAX_UNROLL
        for (int c = 0; c < Columns; ++c) factor[c] = S::splat(x[c]);
        for (Index i = 0; i < rows; i += S::lanes) {
            auto sum = S::load(y + i);
            PRINAX_UNROLL
            for (int c = 0; c < Columns; ++c)
                sum = S::fma(S::load(a + c * stride + i), factor[c], sum);
            S::store(y + i, sum);
        }
    }
    if constexpr (Columns > 1) add_columns<S, Columns / 2>(a, stride, rows, columns, x, y);
}

template <class S>
void rotate(double* x, double* y, Index rows, double cosine, double sine) {
    const auto c = S::splat(cosine), s = S::splat(sine), minus_s = S::splat(-sine);
    for (Index i = 0; i < rows; i += S::lanes) {
        const auto a = S::load(x + i), b = S::load(y + i);
        S::store(x + i, S::fma(c, a, s * b));
        S::store(y + i, S::fma(c, b, minus_s * a));
    }
}

} // namespace prinax::micro
