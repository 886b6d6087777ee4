// The table of one CPU's kernels and block sizes, and the kernels' contracts.
//
// Every kernel works on packed panels. A panel holds panel_width rows of an operand, one to a
// vector lane, with its columns (the depth) one after another:
//
//     depth 0:  a(0,0) a(1,0) ... a(w-1,0)      w = panel_width, a whole number of vectors
//     depth 1:  a(0,1) a(1,1) ... a(w-1,1)
//     ...
//
// The last panel may have fewer rows. Its last vector is filled with zeros, and the vectors past
// that are neither written nor read.
#pragma once

#include <span>

#include "kernels/operand.hpp"
#include "kernels/solver_kernels.hpp"

namespace prinax {

// Cache lines of the next block, which a kernel prefetches `pace` at a time as it works.
struct Lookahead {
    const char* base = nullptr;
    const Index* next = nullptr; // offsets from base, in bytes
    const Index* end = nullptr;
    Index pace = 0;
};

// An outer-product tile prefetches once in this many steps of depth.
constexpr Index depth_per_prefetch = 6;

// c(i, j) += sum over d of a(i, d) b(d, j), for the rows in `vectors` whole vectors of a panel.
template <class T, class Sum>
struct Tile {
    int vectors; // 1 to panel_width / lanes
    int columns; // 1 to tile_columns, or paired_columns
    Index depth;
    const T* a; // a panel
    const T* b; // b(d, j) = b[d * b_depth_stride + j * b_column_stride]
    Index b_depth_stride;
    Index b_column_stride;
    Sum* c; // c(i, j) = c[i + j * c_stride]
    Index c_stride;
    bool overwrite; // take c to be 0
};

// Dot products of two groups of an operand's columns, summed over all rows of `panels` panels.
// With S = dot_columns, the result is added to c in this order, padded to whole vectors:
//     a != b:  a_i . b_j at i + j S, for i < S and j < columns
//     a == b:  a_i . a_j at i + j (j + 1) / 2, for i <= j < columns; the sum of a_j at S (S + 1) /
//     2 + j
template <class T>
struct DotTile {
    int columns;   // 1 to dot_columns
    Index vectors; // in all the panels together
    Index panel_stride;
    const T* a; // the group's first column in the first panel
    const T* b;
    double* c;
};

// The rows that a Gram tile sums in its registers. It is the same on every CPU, because the error
// of a float32 sum grows with it, and micro/words.hpp relies on it.
constexpr Index gram_depth = 96;

// A whole number of panels in every set, and of a Gram tile's blocks. Work is cut at multiples of
// it.
constexpr Index panel_grain = gram_depth;

// A Gram panel has room for this many steps after its depth; see paired_tile.hpp and words.hpp.
constexpr Index balance_depth = 2;

// Four take the errors of image patches down 200-fold, and more gain little; see deflation.hpp.
constexpr int deflated_directions = 4;

// Covers `columns` columns of b and c with tiles of up to `step` columns, from `tile` on.
template <class T, class Sum>
void run_tiles(void (*run)(const Tile<T, Sum>&, Lookahead&), Tile<T, Sum> tile, Index columns,
               int step, Lookahead& ahead) {
    for (;; tile.b += step * tile.b_column_stride, tile.c += step * tile.c_stride) {
        tile.columns = columns < step ? static_cast<int>(columns) : step;
        run(tile, ahead);
        if (columns <= step) return;
        columns -= step;
    }
}

template <class T>
struct Kernels {
    int lanes;
    int panel_width;
    int tile_columns;
    int paired_columns; // 0 if there is no paired tile
    int dot_columns;
    int per_lane = 1;  // the columns of an operand in one step of depth
    Index tile_depth;  // of a panel that stays in the first-level cache
    Index block_bytes; // that stay in the second-level cache
    double rate;       // about the multiply-adds in a cycle of the Gram kernel

    // Packs every row of `a`; panel number i starts at panels + i * panel_stride. It prefetches
    // once for each square of lanes x lanes elements.
    void (*pack_ahead)(const Operand<T>& a, T* panels, Index panel_stride, Lookahead&);

    void pack(const Operand<T>& a, T* panels, Index panel_stride) const {
        Lookahead none;
        pack_ahead(a, panels, panel_stride, none);
    }

    Index squares(Index rows, Index columns) const {
        return ceil_div(rows, lanes) * ceil_div(columns, lanes);
    }

    // Writes out one panel, of the destination's shape, and may overwrite it. Returns whether every
    // value was finite in the destination's type.
    bool (*unpack)(T* panel, const Destination<T>& out);

    void (*tile)(const Tile<T, T>&, Lookahead&);
    void (*gram_tile)(const Tile<T, double>&, Lookahead&);
    void (*dot_tile)(const DotTile<T>&, Lookahead&);

    // As gram_tile, where a and b both lie in balanced panels and `overwrite` is not set.
    void (*paired_tile)(const Tile<T, double>&, Lookahead&);

    // Each adds the sum of each row of a panel to sums[row], plain or with a weight for each step.
    // `balance` also prepares the panel for paired_tile; `survey` also adds the sums of squares and
    // raises the peak magnitudes.
    void (*add_rows)(const T* panel, int vectors, Index depth, double* sums);
    void (*add_weighted_rows)(const T* panel, int vectors, Index depth, const double* weights,
                              double* sums);
    void (*balance)(T* panel, int vectors, Index depth, double* sums);
    void (*survey)(const T* panel, int vectors, Index depth, double* sums, double* squares,
                   T* peaks);

    // Each step of the panels is a vector a of `length` rows. Replaces it by a - U y, and appends
    // y = U'a as further rows. U is packed with no gaps, and has deflated_directions steps.
    void (*deflate)(T* panels, Index panel_stride, Index length, Index depth, const T* u);

    // sums[i] += recent[i], then recent[i] = 0, for whole vectors.
    void (*drain)(T* recent, Index count, double* sums);

    // y[j] += sum over d < depth of x[d] b[d + j * b_stride], for j < columns. x is padded with
    // zeros to a whole vector.
    void (*row_product)(const T* x, const T* b, Index b_stride, Index depth, Index columns, T* y);

    // x[d] -= sum over j < columns of y[j] b[d + j * b_stride], for d < depth. x is padded.
    void (*subtract_columns)(const T* b, Index b_stride, Index depth, Index columns, const T* y,
                             T* x);

    // Adds the sum of the squares of each row of a panel to squares[row], after multiplying each
    // step by its factor, unless `factors` is null.
    void (*add_squares)(const T* panel, int vectors, Index depth, const T* factors, T* squares);
};

// A whole number of float64 vectors in every set.
constexpr Index vector_grain = 8;

// Y = A V and Z += A'Y, for at most round_trip_rows contiguous rows of a mapped, floating-point A.
// The factors of A's columns are left to the caller, and Y is as if its rows had no weights.
struct RoundTrip {
    const double* v; // column-major with vector_grain columns, and padded with zeros
    double* y;       // row-major, vector_grain wide
    double* z;       // laid out as v
    Index stride;
    Index columns;      // of v that are not padding
    const double* mask; // null, or 0 for each column of A that may hold NaN or Inf
};

// More rows would spread the cost of streaming V and Z, and push A out of the cache.
constexpr Index round_trip_rows = 48;

// Matrices are column-major. Each kernel rounds its rows up to whole vectors, so columns are padded
// to a multiple of vector_grain.
struct Level2Kernels {
    // y += A x.
    void (*add_columns)(const double* a, Index stride, Index rows, Index columns, const double* x,
                        double* y);

    // (x, y) = (cosine x + sine y, cosine y - sine x).
    void (*rotate)(double* x, double* y, Index rows, double cosine, double sine);

    // With u + i v = (x + i y)^2, adds the sums of u, v, u^2, v^2 and u v to sums[0] to sums[4].
    void (*add_square_moments)(const double* x, const double* y, Index rows, double* sums);

    void (*round_trip)(const Operand<double>& a, const RoundTrip& job);
};

// Entry e lies at indices[e] - base, and no two entries lie at the same place.
struct SparseLine {
    const void* indices;
    const void* values;
    Index count;
    Index base;
    bool int32;      // else the indices are int64
    bool float32;    // else the values are float64
    Index ahead = 0; // so many indices past the last may be read, to prefetch what they index
};

// The table is row-major with no gaps, and `columns` is a multiple of vector_grain.
struct SparseKernels {
    // y += line * table.
    void (*gather)(const SparseLine& line, const double* table, Index columns, double* y);

    // table += line' * y.
    void (*scatter)(const SparseLine& line, double* table, Index columns, const double* y);
};

// NaN marks a gap, and so does either of these, unless it is NaN itself.
struct GapMarks {
    double fill;
    double widened_fill;

    template <class Value>
    [[gnu::always_inline]] auto operator()(Value value) const {
        // NOLINTNEXTLINE(misc-redundant-expression): the test for NaN that vectors have too
        return (value != value) | (value == fill) | (value == widened_fill);
    }
};

struct GapKernels {
    // Maps raw values into `row`, which may be the same array, with 0 in the gaps. Lists those
    // whose scale is not 0, and returns how many they are.
    Index (*map)(const double* raw, Index count, const Affine<double>& map, GapMarks, double* row,
                 Index* gaps);

    // With f = centre + low_rank, a gap gives f, and a value x gives x + (x - f) stretch. `out` may
    // be low_rank.
    void (*fill)(const double* values, const double* centre, const double* stretch, Index count,
                 GapMarks, const double* low_rank, double* out);
};

// Small problems side by side; see lane_fit.hpp. `fit` overwrites the data, and `score` reads them.
struct LaneKernels {
    void (*fit)(const struct LaneData&, const struct LaneFit&, const Lookahead&);
    void (*score)(const LaneData&, const LaneFit&, const struct LaneScores&);
};

// For 8- or 16-bit data, with only pack, gram_tile and add_rows; see micro/bytes.hpp and words.hpp.
// The tile gives (a + bias) b for a b.
struct IntegerKernels {
    Kernels<std::int32_t> kernels;
    int bias;
};

// Kernels for the integer dot products of one instruction set. Those that it lacks are all null.
struct IntegerSet {
    const char* name;
    IntegerKernels bytes;
    IntegerKernels words;
};

struct KernelSet {
    const char* name;
    Kernels<double> float64;
    Kernels<float> float32;
    Level2Kernels level2;
    SolverKernels solver;
    SparseKernels sparse;
    GapKernels gaps;
    LaneKernels lanes;
    const IntegerSet* integers = nullptr;

    // How many times faster than in float64 these kernels sum a Gram matrix.
    template <class T>
    double gram_rate(const Kernels<T>& kernels) const {
        return kernels.rate / float64.rate;
    }
};

// The sets that this CPU can run, best first.
std::span<const KernelSet> supported_kernel_sets();
std::span<const IntegerSet> supported_integer_sets();

// The best set, or the one that PRINAX_ISA names. Throws Fault::environment.
const KernelSet& active_kernel_set();

template <class T>
const Kernels<T>& active_kernels() {
    if constexpr (std::is_same_v<T, float>)
        return active_kernel_set().float32;
    else
        return active_kernel_set().float64;
}

// No set has a wider panel, in bytes.
constexpr Index widest_panel = 192;

} // namespace prinax
