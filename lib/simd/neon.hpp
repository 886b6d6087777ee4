// The primitives of scalar.hpp for AArch64's NEON.
#pragma once

#include <arm_neon.h>

namespace prinax::simd {
namespace {

struct NeonTiles {
    static constexpr int panel_vectors = 3;
    static constexpr int tile_columns = 6;
    static constexpr int paired_columns = 0;
    static constexpr int dot_columns = 4;
    static constexpr int tile_depth = 128;
    static constexpr int block_bytes = 512 << 10;
};

template <class T>
struct Neon;

template <>
struct Neon<double> : NeonTiles {
    using Element = double;
    using Vector = float64x2_t;
    static constexpr int lanes = 2;

    static Vector splat(double x) { return vdupq_n_f64(x); }
    static Vector load(const double* p) { return vld1q_f64(p); }
    static Vector load(const float* p) { return vcvt_f64_f32(vld1_f32(p)); }
    template <class From>
    static Vector load_first(const From* p, int count) {
        return Vector{count > 0 ? p[0] : 0.0, count > 1 ? p[1] : 0.0};
    }
    static void store(double* p, Vector v) { vst1q_f64(p, v); }
    static void add_to(double* p, Vector v) { store(p, load(p) + v); }
    static Vector fma(Vector a, Vector b, Vector c) { return vfmaq_f64(c, a, b); }
    static Vector sqrt(Vector v) { return vsqrtq_f64(v); }
    static Vector max_abs(Vector peak, Vector v) { return vmaxq_f64(peak, vabsq_f64(v)); }

    template <int Span>
    static void exchange(Vector& a, Vector& b) {
        const Vector x = a;
        a = vtrn1q_f64(x, b);
        b = vtrn2q_f64(x, b);
    }
};

template <>
struct Neon<float> : NeonTiles {
    using Element = float;
    using Vector = float32x4_t;
    using Wide = Neon<double>;
    static constexpr int lanes = 4;

    static Vector splat(float x) { return vdupq_n_f32(x); }
    static Vector load(const float* p) { return vld1q_f32(p); }
    static Vector load_first(const float* p, int count) {
        return Vector{count > 0 ? p[0] : 0, count > 1 ? p[1] : 0, count > 2 ? p[2] : 0,
                      count > 3 ? p[3] : 0};
    }
    static void store(float* p, Vector v) { vst1q_f32(p, v); }
    static void add_to(double* p, Vector v) {
        Wide::add_to(p, vcvt_f64_f32(vget_low_f32(v)));
        Wide::add_to(p + 2, vcvt_high_f64_f32(v));
    }
    static Vector fma(Vector a, Vector b, Vector c) { return vfmaq_f32(c, a, b); }
    static Vector max_abs(Vector peak, Vector v) { return vmaxq_f32(peak, vabsq_f32(v)); }

    template <int Span>
    static void exchange(Vector& a, Vector& b) {
        const Vector x = a;
        if constexpr (Span == 2) {
            a = vcombine_f32(vget_low_f32(x), vget_low_f32(b));
            b = vcombine_f32(vget_high_f32(x), vget_high_f32(b));
        } else {
            a = vtrn1q_f32(x, b);
            b = vtrn2q_f32(x, b);
        }
    }
};

} // namespace
} // namespace prinax::simd
