// The matrix-vector kernels of the eigensolver.
#pragma once

#include "kernels/kernel_set.hpp"
#include "simd/lanes.hpp"

namespace prinax::micro {

// Each element above the diagonal block is loaded once and used twice: in the dot product of its
// column, and in the update of its row.
template <class S>
void symmetric_product(const double* a, Index stride, Index first, const double* x, double* y) {
    using Vector = typename S::Vector;
    constexpr int columns = S::lanes < 8 ? 4 : 8;
    for (Index j = first; j < first + vector_grain; j += columns) {
        const double* const group = a + j * stride;
        Vector factor[columns], dot[columns];
        PRINAX_UNROLL
        for (int c = 0; c < columns; ++c) {
            factor[c] = S::splat(x[j + c]);
            dot[c] = S::splat(0);
        }
        for (Index i = 0; i < first; i += S::lanes) {
            const Vector part = S::load(x + i);
            Vector update = S::load(y + i);
            PRINAX_UNROLL
            for (int c = 0; c < columns; ++c) {
                const Vector element = S::load(group + c * stride + i);
                dot[c] = S::fma(element, part, dot[c]);
                update = S::fma(element, factor[c], update);
            }
            S::store(y + i, update);
        }
        for (Index i = first; i < first + vector_grain; i += S::lanes) {
            PRINAX_UNROLL
            for (int c = 0; c < columns; ++c)
                dot[c] = S::fma(S::load(group + c * stride + i), S::load(x + i), dot[c]);
        }
        PRINAX_UNROLL
        for (int c = 0; c < columns; c += S::lanes)
            S::add_to(y + j + c, simd::lane_totals<S>(dot + c));
    }
}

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
