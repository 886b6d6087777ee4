// Integer dot products, with AVX-512 VNNI.
//
// A lane holds four signed bytes, two signed 16-bit words, or an int32 sum, which wraps.
// fma(a, b, c) adds to c the lane's products of (a + bias) and b.
#pragma once

#include <cstdint>

#include "simd/avx512.hpp"

namespace prinax::simd {
namespace {

struct Avx512Integers : Avx512Tiles {
    using Element = std::int32_t;
    using Vector = std::uint32_t __attribute__((vector_size(64)));
    static constexpr int lanes = 16;

    static Vector splat(std::int32_t x) { return Vector(_mm512_set1_epi32(x)); }
    static Vector load(const std::int32_t* p) { return Vector(_mm512_loadu_si512(p)); }
    static void store(std::int32_t* p, Vector v) { _mm512_storeu_si512(p, __m512i(v)); }
    static void add_to(double* p, Vector v) {
        Avx512<double>::add_to(p, _mm512_cvtepi32_pd(_mm512_castsi512_si256(__m512i(v))));
        Avx512<double>::add_to(p + 8, _mm512_cvtepi32_pd(_mm512_extracti32x8_epi32(__m512i(v), 1)));
    }
};

// With intrinsics for these two instructions, GCC copies each accumulator and spills the tile.
struct Avx512Bytes : Avx512Integers {
    static constexpr int per_lane = 4;
    static constexpr int bias = 128; // the instruction takes its first operand unsigned

    static Vector fma(Vector a, Vector b, Vector c) {
        __asm__("vpdpbusd %2, %1, %0" : "+v"(c) : "v"(a ^ 0x80808080), "v"(b));
        return c;
    }
};

struct Avx512Words : Avx512Integers {
    static constexpr int per_lane = 2;
    static constexpr int bias = 0;

    static Vector upper_bytes(Vector a) { return Vector(_mm512_srai_epi16(__m512i(a), 8)); }
    static Vector fma(Vector a, Vector b, Vector c) {
        __asm__("vpdpwssd %2, %1, %0" : "+v"(c) : "v"(a), "v"(b));
        return c;
    }
};

} // namespace
} // namespace prinax::simd
