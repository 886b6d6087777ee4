// Y = A V and Z += A'Y for a few contiguous rows of A, and a few columns of V. There is too little
// arithmetic for each element to repay packing, so A is shifted in registers, once on the way out
// and once more on the way back.
//
// Long rows overflow the second-level cache, so both ways prefetch what they will read next.
#pragma once

#include "kernels/micro/tile.hpp"

namespace prinax::micro {

template <class S, class From, bool map_by_row>
struct RoundTripper {
    using Vector = typename S::Vector;
    static constexpr int lanes = S::lanes;

    // The widest sets have the registers for a full tile, and CPUs whose caches can take the next
    // block while this one is in use. Elsewhere that evicts this one.
    static constexpr bool roomy = S::tile_columns >= 8;
    static constexpr int most = roomy ? 3 : 2;    // rows going out, vectors coming back
    static constexpr int columns = roomy ? 8 : 4; // of V at a time
    static constexpr Index per_line = cache_line / bytes_of<From>;

    // A stretch of V this long stays in the first-level cache while every row passes it.
    static constexpr Index stretch = 256;

    // How many columns ahead the way back prefetches.
    static constexpr Index lead = (roomy ? 6 : 2) * per_line;

    struct Row {
        const From* data;
        Index number;
    };

    Affine<double> map;
    const double* mask;
    Index stride;     // of V and Z
    Index next_block; // from a row to the one that follows it there

    // The vector at column j of a row, shifted, of which `count` lanes exist.
    template <bool whole, bool masked = false>
    PRINAX_INLINE Vector element(const Row& row, Index j, int count) const {
        const auto load = [&](const auto* p) {
            return whole ? S::load(p + j) : S::load_first(p + j, count);
        };
        const Vector origin = map_by_row ? S::splat(map.origin[row.number]) : load(map.origin);
        const Vector offset = map_by_row ? S::splat(map.offset[row.number]) : load(map.offset);
        const Vector x = (load(row.data) - simd::in_register(origin)) - simd::in_register(offset);
        if constexpr (masked) return load(mask) == Vector{} ? Vector{} : x;
        return x;
    }

    // Adds the products of `most` rows with V, over the columns of A in [first, end), to y. The
    // rows that come next are `later` columns further on.
    template <bool masked>
    void out(const Row* rows, const Row* next, Index later, Index first, Index end, const double* v,
             double* y) const {
        Vector sum[most * columns];
        PRINAX_UNROLL
        for (int k = 0; k < most * columns; ++k) sum[k] = S::splat(0);
        const auto step = [&]<bool whole>(Index j) __attribute__((always_inline)) {
            Vector x[most];
            PRINAX_UNROLL
            for (int r = 0; r < most; ++r) {
                x[r] = element<whole, masked>(rows[r], j, static_cast<int>(end - j));
                __builtin_prefetch(next[r].data + later + j, 0, 2);
            }
            PRINAX_UNROLL
            for (int c = 0; c < columns; ++c) {
                const Vector factor = simd::in_register(S::load(v + c * stride + j));
                PRINAX_UNROLL
                for (int r = 0; r < most; ++r)
                    sum[r * columns + c] = S::fma(x[r], factor, sum[r * columns + c]);
            }
        };
        Index j = first;
        for (; j + lanes <= end; j += lanes) step.template operator()<true>(j);
        if (j < end) step.template operator()<false>(j);
        PRINAX_UNROLL
        for (int k = 0; k < most * columns; k += lanes)
            S::add_to(y + k / columns * vector_grain + k % columns, simd::lane_totals<S>(sum + k));
    }

    // Adds the products of Vectors vectors of A's columns, from j on, with Y to z.
    template <int Vectors, bool whole>
    void back(const Row* rows, const Row* end, Index j, int count, const double* y,
              double* z) const {
        prefetch_result<S, Vectors>(z + j, stride, columns);
        Vector sum[columns][Vectors];
        PRINAX_UNROLL
        for (int k = 0; k < columns * Vectors; ++k) sum[k / Vectors][k % Vectors] = S::splat(0);
        for (; rows != end; ++rows, y += vector_grain) {
            PRINAX_UNROLL
            for (Index k = 0; k < Vectors * lanes; k += per_line) {
                __builtin_prefetch(rows->data + j + k + lead, 0, roomy ? 2 : 3);
                if constexpr (roomy) __builtin_prefetch(rows->data + j + k + next_block, 0, 2);
            }
            Vector x[Vectors];
            PRINAX_UNROLL
            for (int k = 0; k < Vectors; ++k) x[k] = element<whole>(*rows, j + k * lanes, count);
            PRINAX_UNROLL
            for (int c = 0; c < columns; ++c) {
                const Vector factor = S::splat(y[c]);
                PRINAX_UNROLL
                for (int k = 0; k < Vectors; ++k) sum[c][k] = S::fma(x[k], factor, sum[c][k]);
            }
        }
        PRINAX_UNROLL
        for (int k = 0; k < columns * Vectors; ++k)
            S::add_to(z + k / Vectors * stride + j + k % Vectors * lanes,
                      sum[k / Vectors][k % Vectors]);
    }

    void all_out(const Row* rows, Index count, Index length, const RoundTrip& job,
                 double* y) const {
        for (Index first = 0; first < length; first += stretch)
            for (Index i = 0; i < count; i += most)
                for (Index c = 0; c < job.columns; c += columns) {
                    const bool last = i + most >= count;
                    (this->*(mask ? &RoundTripper::out<true> : &RoundTripper::out<false>))(
                        rows + i, last ? rows : rows + i + most, last ? stretch : 0, first,
                        simd::least(length, first + stretch), job.v + c * stride,
                        y + i * vector_grain + c);
                }
    }

    void all_back(const Row* rows, Index count, Index length, const RoundTrip& job,
                  const double* y) const {
        Index j = 0;
        for (; j + most * lanes <= length; j += most * lanes)
            for (Index c = 0; c < job.columns; c += columns)
                back<most, true>(rows, rows + count, j, lanes, y + c, job.z + c * stride);
        for (; j < length; j += lanes)
            for (Index c = 0; c < job.columns; c += columns)
                back<1, false>(rows, rows + count, j,
                               static_cast<int>(simd::least(lanes, length - j)), y + c,
                               job.z + c * stride);
    }

    static void run(const Operand<double>& a, const RoundTrip& job) {
        static_assert(round_trip_rows % most == 0);
        const View& x = a.view;
        const RoundTripper self{a.map, job.mask, job.stride, x.rows * x.row_stride};
        const double* const factors = map_by_row ? a.map.scale : a.weights;

        // Rows whose factor is 0 are never read. The last tile is filled up with a repeated row.
        Row rows[round_trip_rows];
        Index count = 0;
        for (Index i = 0; i < x.rows; ++i)
            if (!factors || factors[i] != 0)
                rows[count++] = {reinterpret_cast<const From*>(x.data) + i * x.row_stride, i};
        for (Index i = count; i % most != 0; ++i) rows[i] = rows[0];

        double y[round_trip_rows * vector_grain] = {};
        self.all_out(rows, count, x.columns, job, y);
        for (Index k = 0; k < x.rows * vector_grain; ++k) job.y[k] = 0;
        for (Index r = 0; r < count; ++r) {
            const Index i = rows[r].number;
            const double factor = factors ? factors[i] : 1;
            for (Index c = 0; c < vector_grain; ++c) {
                double& score = y[r * vector_grain + c];
                job.y[i * vector_grain + c] = map_by_row ? score * factor : score;
                score = score * factor * factor;
            }
        }
        self.all_back(rows, count, x.columns, job, y);
    }
};

template <class S>
void round_trip(const Operand<double>& a, const RoundTrip& job) {
    if (a.view.type == Type::float32)
        (a.map_by_row ? RoundTripper<S, float, true>::run
                      : RoundTripper<S, float, false>::run)(a, job);
    else
        (a.map_by_row ? RoundTripper<S, double, true>::run
                      : RoundTripper<S, double, false>::run)(a, job);
}

} // namespace prinax::micro
