// The primitives of scalar.hpp for AVX-512 (F, DQ, BW and VL).
#pragma once

// GCC 12 warns about the undefined source operands inside its own intrinsics.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <immintrin.h>

#include "simd/avx512_tiles.hpp"

namespace prinax::simd {
namespace {

template <class T>
struct Avx512;

template <>
struct Avx512<double> : Avx512Tiles {
    using Element = double;
    using Vector = __m512d;
    static constexpr int lanes = 8;

    static __mmask8 first(int count) { return static_cast<__mmask8>((1U << count) - 1); }

    static Vector splat(double x) { return _mm512_set1_pd(x); }
    static Vector load(const double* p) { return _mm512_loadu_pd(p); }
    static Vector load(const float* p) { return _mm512_cvtps_pd(_mm256_loadu_ps(p)); }
    static Vector load_first(const double* p, int count) {
        return _mm512_maskz_loadu_pd(first(count), p);
    }
    static Vector load_first(const float* p, int count) {
        return _mm512_cvtps_pd(_mm256_maskz_loadu_ps(first(count), p));
    }
    static void store(double* p, Vector v) { _mm512_storeu_pd(p, v); }
    static void add_to(double* p, Vector v) { store(p, load(p) + v); }
    static Vector fma(Vector a, Vector b, Vector c) { return _mm512_fmadd_pd(a, b, c); }
    static Vector sqrt(Vector v) { return _mm512_sqrt_pd(v); }
    static Vector max_abs(Vector peak, Vector v) { return _mm512_max_pd(peak, _mm512_abs_pd(v)); }

    template <int Span>
    static void exchange(Vector& a, Vector& b) {
        const Vector x = a;
        if constexpr (Span == 4) {
            a = _mm512_shuffle_f64x2(x, b, 0x44);
            b = _mm512_shuffle_f64x2(x, b, 0xEE);
        } else if constexpr (Span == 2) {
            a = _mm512_permutex2var_pd(x, _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13), b);
            b = _mm512_permutex2var_pd(x, _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15), b);
        } else {
            a = _mm512_unpacklo_pd(x, b);
            b = _mm512_unpackhi_pd(x, b);
        }
    }
};

template <>
struct Avx512<float> : Avx512Tiles {
    using Element = float;
    using Vector = __m512;
    using Wide = Avx512<double>;
    static constexpr int lanes = 16;

    static Vector splat(float x) { return _mm512_set1_ps(x); }
    static Vector load(const float* p) { return _mm512_loadu_ps(p); }
    static Vector load_first(const float* p, int count) {
        return _mm512_maskz_loadu_ps(static_cast<__mmask16>((1U << count) - 1), p);
    }
    static void store(float* p, Vector v) { _mm512_storeu_ps(p, v); }
    static void add_to(double* p, Vector v) {
        Wide::add_to(p, _mm512_cvtps_pd(_mm512_castps512_ps256(v)));
        Wide::add_to(p + 8, _mm512_cvtps_pd(_mm512_extractf32x8_ps(v, 1)));
    }
    static Vector fma(Vector a, Vector b, Vector c) { return _mm512_fmadd_ps(a, b, c); }
    static Vector max_abs(Vector peak, Vector v) { return _mm512_max_ps(peak, _mm512_abs_ps(v)); }

    template <int Span>
    static void exchange(Vector& a, Vector& b) {
        if constexpr (Span == 1) {
            const Vector x = a;
            a = _mm512_mask_moveldup_ps(x, 0xAAAA, b);
            b = _mm512_mask_movehdup_ps(b, 0x5555, x);
        } else {
            __m512d x = _mm512_castps_pd(a);
            __m512d y = _mm512_castps_pd(b);
            Wide::exchange<Span / 2>(x, y);
            a = _mm512_castpd_ps(x);
            b = _mm512_castpd_ps(y);
        }
    }
};

} // namespace
} // namespace prinax::simd
