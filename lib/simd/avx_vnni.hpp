// The primitives of avx512_vnni.hpp, for CPUs that have the same instructions on AVX2's vectors.
#pragma once

#include "simd/avx2_words.hpp"

namespace prinax::simd {
namespace {

struct AvxVnniWords : Avx2Words {
    static constexpr int tile_columns = 4;

    static Vector fma(Vector a, Vector b, Vector c) {
        __asm__("%{vex%} vpdpwssd %2, %1, %0" : "+x"(c) : "x"(a), "x"(b));
        return c;
    }
};

struct AvxVnniBytes : AvxVnniWords {
    static constexpr int per_lane = 4;
    static constexpr int bias = 128;

    static Vector fma(Vector a, Vector b, Vector c) {
        __asm__("%{vex%} vpdpbusd %2, %1, %0" : "+x"(c) : "x"(a ^ 0x80808080), "x"(b));
        return c;
    }
};

} // namespace
} // namespace prinax::simd
