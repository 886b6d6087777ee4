// The word primitives of avx512_vnni.hpp, for AVX2. They serve bytes too: AVX2's own product of
// bytes saturates.
#pragma once

#include <cstdint>

#include "simd/avx2.hpp"

namespace prinax::simd {
namespace {

struct Avx2Words : Avx2Tiles {
    using Element = std::int32_t;
    using Vector = std::uint32_t __attribute__((vector_size(32)));
    static constexpr int lanes = 8;
    static constexpr int tile_columns = 3; // a product needs a register before it is added
    static constexpr int per_lane = 2;
    static constexpr int bias = 0;

    static Vector splat(std::int32_t x) { return Vector(_mm256_set1_epi32(x)); }
    static Vector load(const std::int32_t* p) {
        return Vector(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(p)));
    }
    static void store(std::int32_t* p, Vector v) {
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(p), __m256i(v));
    }
    static void add_to(double* p, Vector v) {
        Avx2<double>::add_to(p, _mm256_cvtepi32_pd(_mm256_castsi256_si128(__m256i(v))));
        Avx2<double>::add_to(p + 4, _mm256_cvtepi32_pd(_mm256_extracti128_si256(__m256i(v), 1)));
    }
    static Vector upper_bytes(Vector a) { return Vector(_mm256_srai_epi16(__m256i(a), 8)); }

    // One statement, so that each product is added at once and needs only one register.
    static Vector fma(Vector a, Vector b, Vector c) {
        Vector product;
        __asm__("vpmaddwd %3, %2, %1\n\tvpaddd %1, %0, %0"
                : "+x"(c), "=&x"(product)
                : "x"(a), "x"(b));
        return c;
    }
};

} // namespace
} // namespace prinax::simd
