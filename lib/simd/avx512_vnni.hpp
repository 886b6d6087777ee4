// Dot products of bytes, with AVX-512 VNNI.
//
// A lane holds four signed bytes, or an int32 sum. fma(a, b, c) adds to c the four products of
// (a + bias) and b, since the instruction takes its first operand unsigned.
#pragma once

#include <cstdint>

#include "simd/avx512.hpp"

namespace prinax::simd {
namespace {

struct Avx512Vnni : Avx512Tiles {
    using Element = std::int32_t;
    using Vector = __m512i;
    static constexpr int lanes = 16;
    static constexpr int bias = 128;

    static Vector splat(std::int32_t x) { return _mm512_set1_epi32(x); }
    static Vector load(const std::int32_t* p) { return _mm512_loadu_si512(p); }
    static void add_to(double* p, Vector v) {
        Avx512<double>::add_to(p, _mm512_cvtepi32_pd(_mm512_castsi512_si256(v)));
        Avx512<double>::add_to(p + 8, _mm512_cvtepi32_pd(_mm512_extracti32x8_epi32(v, 1)));
    }
    static Vector fma(Vector a, Vector b, Vector c) {
        // With the intrinsic, GCC copies each accumulator and spills the tile.
        __asm__("vpdpbusd %2, %1, %0"
                : "+v"(c)
                : "v"(_mm512_xor_si512(a, _mm512_set1_epi8(-bias))), "v"(b));
        return c;
    }
};

} // namespace
} // namespace prinax::simd
