// The primitives in portable C++, with vectors of one lane. This file is also their contract:
// every instruction set offers these names, and arithmetic, comparisons and ?: on its Vector.
//
// Each set's types are in an unnamed namespace. Every kernel is a template over them, so it has
// internal linkage too, and the linker cannot swap in a copy built for another CPU.
#pragma once

namespace prinax::simd {
namespace {

template <class T>
struct Scalar {
    using Element = T;
    using Vector = T;
    static constexpr int lanes = 1;

    // Register tiles: the outer-product tile is panel_vectors x tile_columns, and the dot-product
    // tile is dot_columns square. A set whose paired_columns is 0 has no paired tile. The column
    // counts of the outer-product tiles divide panel_vectors * lanes.
    static constexpr int panel_vectors = 4;
    static constexpr int tile_columns = 2;
    static constexpr int paired_columns = 0;
    static constexpr int dot_columns = 3;

    // Blocks: a panel this deep stays in the first-level cache, and a block of this many bytes in
    // the second, beside what streams through it.
    static constexpr int tile_depth = 128;
    static constexpr int block_bytes = 256 << 10;

    static Vector splat(T x) { return x; }

    // No address needs alignment. A float64 set also loads from float32.
    template <class From>
    static Vector load(const From* p) {
        return *p;
    }

    // Reads only the first 0 <= count <= lanes elements; the other lanes are 0.
    template <class From>
    static Vector load_first(const From* p, int count) {
        return count > 0 ? *p : 0;
    }

    static void store(T* p, Vector v) { *p = v; }

    // p[i] += v[i], in float64.
    static void add_to(double* p, Vector v) { *p += v; }

    // a * b + c, fused where the CPU can.
    static Vector fma(Vector a, Vector b, Vector c) { return a * b + c; }

    // Only a float64 set needs this.
    static Vector sqrt(Vector v) { return __builtin_sqrt(v); }

    // max(peak, |v|) for peak >= 0; unspecified for NaN.
    static Vector max_abs(Vector peak, Vector v) {
        const Vector magnitude = v < 0 ? -v : v;
        return magnitude > peak ? magnitude : peak;
    }

    // A set with more lanes also has exchange<Span>(a, b), for each power of two Span < lanes. It
    // cuts both into runs of Span lanes, and swaps the odd runs of a with the even runs of b:
    //     a0 a1 a2 a3      a0 b0 a2 b2
    //     b0 b1 b2 b3  ->  a1 b1 a3 b3
};

} // namespace
} // namespace prinax::simd
