// The byte primitives of avx512_vnni.hpp, with NEON's dot product.
#pragma once

#include <cstdint>

#include "simd/neon.hpp"

namespace prinax::simd {
namespace {

struct NeonDot : NeonTiles {
    using Element = std::int32_t;
    using Vector = int32x4_t;
    static constexpr int lanes = 4;
    static constexpr int per_lane = 4;
    static constexpr int bias = 0;

    static Vector splat(std::int32_t x) { return vdupq_n_s32(x); }
    static Vector load(const std::int32_t* p) { return vld1q_s32(p); }
    static void add_to(double* p, Vector v) {
        Neon<double>::add_to(p, vcvtq_f64_s64(vmovl_s32(vget_low_s32(v))));
        Neon<double>::add_to(p + 2, vcvtq_f64_s64(vmovl_high_s32(v)));
    }
    static Vector fma(Vector a, Vector b, Vector c) {
        return vdotq_s32(c, vreinterpretq_s8_s32(a), vreinterpretq_s8_s32(b));
    }
};

} // namespace
} // namespace prinax::simd
