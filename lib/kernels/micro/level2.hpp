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

template <class S>
void add_square_moments(const double* x, const double* y, Index rows, double* sums) {
    auto sum_u = S::splat(0), sum_v = sum_u, sum_uu = sum_u, sum_vv = sum_u, sum_uv = sum_u;
    for (Index i = 0; i < rows; i += S::lanes) {
        const auto a = S::load(x + i), b = S::load(y + i), u = (a - b) * (a + b), v = (a + a) * b;
        sum_u = sum_u + u;
        sum_v = sum_v + v;
        sum_uu = S::fma(u, u, sum_uu);
        sum_vv = S::fma(v, v, sum_vv);
        sum_uv = S::fma(u, v, sum_uv);
    }
    sums[0] += simd::total<S>(sum_u);
    sums[1] += simd::total<S>(sum_v);
    sums[2] += simd::total<S>(sum_uu);
    sums[3] += simd::total<S>(sum_vv);
    sums[4] += simd::total<S>(sum_uv);
}

} // namespace prinax::micro
