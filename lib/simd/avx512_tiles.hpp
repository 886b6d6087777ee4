// The register tiles of AVX-512. tests/kernels/portable_set.cpp runs the same ones on any CPU.
#pragma once

namespace prinax::simd {
namespace {

struct Avx512Tiles {
    static constexpr int panel_vectors = 3;
    static constexpr int tile_columns = 8;
    static constexpr int paired_columns = 6;
    static constexpr int dot_columns = 4;
    static constexpr int tile_depth = 128;
    static constexpr int block_bytes = 512 << 10;
};

} // namespace
} // namespace prinax::simd
