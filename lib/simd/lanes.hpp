// Moving data across lanes, written once over a set's exchange primitive.
#pragma once

#include "base/index.hpp"

// For pieces of a kernel, whose arrays of vectors must stay in registers.
#define PRINAX_INLINE [[gnu::always_inline]] inline
#define PRINAX_UNROLL _Pragma("GCC unroll 32")

namespace prinax::simd {

// std::min has external linkage, which code built for one CPU must avoid.
PRINAX_INLINE constexpr Index least(Index a, Index b) { return a < b ? a : b; }

// For a loaded vector with several uses. GCC would load it again for each, as x86 lets it.
template <class Vector>
PRINAX_INLINE Vector in_register(Vector v) {
#if defined(__AVX__)
    if constexpr (sizeof(Vector) > sizeof(double)) __asm__("" : "+v"(v));
#endif
    return v;
}

// Transposes the square whose rows are v[0 .. lanes). Only the first Kept results are formed.
template <class S, int Kept = S::lanes, int Span = S::lanes / 2>
PRINAX_INLINE void transpose(typename S::Vector* v) {
    if constexpr (Span > 0) {
        constexpr int live = Kept > Span ? Kept : Span;
        PRINAX_UNROLL
        for (int i = 0; i < live; ++i)
            if ((i & Span) == 0) S::template exchange<Span>(v[i], v[i + Span]);
        transpose<S, Kept, Span / 2>(v);
    }
}

// The vector whose lane i is the sum of the lanes of v[i], for i < lanes. Overwrites v.
template <class S, int Span = S::lanes / 2>
PRINAX_INLINE typename S::Vector lane_totals(typename S::Vector* v) {
    if constexpr (Span == 0) {
        return v[0];
    } else {
        PRINAX_UNROLL
        for (int i = 0; i < Span; ++i) {
            S::template exchange<Span>(v[i], v[i + Span]);
            v[i] = v[i] + v[i + Span];
        }
        return lane_totals<S, Span / 2>(v);
    }
}

// The sum of the lanes of v.
template <class S, int Span = S::lanes / 2>
PRINAX_INLINE typename S::Element total(typename S::Vector v) {
    if constexpr (Span == 0) {
        typename S::Element lanes[S::lanes];
        S::store(lanes, v);
        return lanes[0];
    } else {
        typename S::Vector other = v;
        S::template exchange<Span>(v, other);
        return total<S, Span / 2>(v + other);
    }
}

} // namespace prinax::simd
