// The primitives of scalar.hpp for AVX2 with FMA.
#pragma once

#include <immintrin.h>

namespace prinax::simd {
namespace {

// Sixteen registers leave a paired tile so small that its loads, not its arithmetic, would bind.
struct Avx2Tiles {
    static constexpr int panel_vectors = 3;
    static constexpr int tile_columns = 4;
    static constexpr int paired_columns = 0;
    static constexpr int dot_columns = 3;
    static constexpr int tile_depth = 128;
    static constexpr int block_bytes = 256 << 10;
};

template <class T>
struct Avx2;

template <>
struct Avx2<double> : Avx2Tiles {
    using Element = double;
    using Vector = __m256d;
    static constexpr int lanes = 4;

    static Vector splat(double x) { return _mm256_set1_pd(x); }
    static Vector load(const double* p) { return _mm256_loadu_pd(p); }
    static Vector load(const float* p) { return _mm256_cvtps_pd(_mm_loadu_ps(p)); }
    static Vector load_first(const double* p, int count) {
        const __m256i mask =
            _mm256_cmpgt_epi64(_mm256_set1_epi64x(count), _mm256_setr_epi64x(0, 1, 2, 3));
        return _mm256_maskload_pd(p, mask);
    }
    static Vector load_first(const float* p, int count) {
        const __m128i mask = _mm_cmpgt_epi32(_mm_set1_epi32(count), _mm_setr_epi32(0, 1, 2, 3));
        return _mm256_cvtps_pd(_mm_maskload_ps(p, mask));
    }
    static void store(double* p, Vector v) { _mm256_storeu_pd(p, v); }
    static void add_to(double* p, Vector v) { store(p, load(p) + v); }
    static Vector fma(Vector a, Vector b, Vector c) { return _mm256_fmadd_pd(a, b, c); }
    static Vector sqrt(Vector v) { return _mm256_sqrt_pd(v); }
    static Vector max_abs(Vector peak, Vector v) {
        return _mm256_max_pd(peak, _mm256_andnot_pd(splat(-0.0), v));
    }

    template <int Span>
    static void exchange(Vector& a, Vector& b) {
        const Vector x = a;
        if constexpr (Span == 2) {
            a = _mm256_permute2f128_pd(x, b, 0x20);
            b = _mm256_permute2f128_pd(x, b, 0x31);
        } else {
            a = _mm256_unpacklo_pd(x, b);
            b = _mm256_unpackhi_pd(x, b);
        }
    }
};

template <>
struct Avx2<float> : Avx2Tiles {
    using Element = float;
    using Vector = __m256;
    using Wide = Avx2<double>;
    static constexpr int lanes = 8;

    static Vector splat(float x) { return _mm256_set1_ps(x); }
    static Vector load(const float* p) { return _mm256_loadu_ps(p); }
    static Vector load_first(const float* p, int count) {
        const __m256i lane = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
        return _mm256_maskload_ps(p, _mm256_cmpgt_epi32(_mm256_set1_epi32(count), lane));
    }
    static void store(float* p, Vector v) { _mm256_storeu_ps(p, v); }
    static void add_to(double* p, Vector v) {
        Wide::add_to(p, _mm256_cvtps_pd(_mm256_castps256_ps128(v)));
        Wide::add_to(p + 4, _mm256_cvtps_pd(_mm256_extractf128_ps(v, 1)));
    }
    static Vector fma(Vector a, Vector b, Vector c) { return _mm256_fmadd_ps(a, b, c); }
    static Vector max_abs(Vector peak, Vector v) {
        return _mm256_max_ps(peak, _mm256_andnot_ps(splat(-0.0F), v));
    }

    template <int Span>
    static void exchange(Vector& a, Vector& b) {
        if constexpr (Span == 1) {
            const Vector x = a;
            a = _mm256_blend_ps(x, _mm256_moveldup_ps(b), 0xAA);
            b = _mm256_blend_ps(_mm256_movehdup_ps(x), b, 0xAA);
        } else {
            __m256d x = _mm256_castps_pd(a);
            __m256d y = _mm256_castps_pd(b);
            Wide::exchange<Span / 2>(x, y);
            a = _mm256_castpd_ps(x);
            b = _mm256_castpd_ps(y);
        }
    }
};

} // namespace
} // namespace prinax::simd
