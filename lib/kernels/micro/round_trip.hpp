// Y = A V and Z += A'Y for a few contiguous rows of A, and a few columns of V. There is too little
// arithmetic for each element to repay packing, so A is shifted in registers, once on its way from
// memory and once more from the cache.
#pragma once

#include "kernels/micro/tile.hpp"

namespace prinax::micro {

template <class S, class From, bool map_by_row>
struct RoundTripper {
    using Vector = typename S::Vector;
    static constexpr int lanes = S::lanes;
    static constexpr int most = S::panel_vectors; // rows going out, vectors coming back
    static constexpr int columns = S::tile_columns >= 8 ? 8 : 4; // of V at a time

    // A stretch of V this long stays in the first-level cache while every row passes it.
    static constexpr Index stretch = 256;

    const From* data;
    Index stride;
    Affine<double> map;

    // The vector at (i, j), shifted, of which `count` lanes exist.
    template <bool whole>
    PRINAX_INLINE Vector element(Index i, Index j, int count) const {
        const auto load = [&](const auto* p) {
            return whole ? S::load(p) : S::load_first(p, count);
        };
        const Vector x = load(data + i * stride + j);
        if constexpr (map_by_row)
            return (x - S::splat(map.origin[i])) - S::splat(map.offset[i]);
        else
            return (x - load(map.origin + j)) - load(map.offset + j);
    }

    // Adds the products of Rows rows with V, over the columns of A in [first, end), to y.
    template <int Rows>
    void out(Index i, Index first, Index end, const double* v, Index v_stride, double* y,
             Lookahead& lookahead) const {
        Vector sum[Rows * columns];
        PRINAX_UNROLL
        for (int k = 0; k < Rows * columns; ++k) sum[k] = S::splat(0);
        const auto step = [&]<bool whole>(Index j) __attribute__((always_inline)) {
            Vector x[Rows];
            PRINAX_UNROLL
            for (int r = 0; r < Rows; ++r)
                x[r] = element<whole>(i + r, j, static_cast<int>(end - j));
            PRINAX_UNROLL
            for (int c = 0; c < columns; ++c) {
                const Vector factor = S::load(v + c * v_stride + j);
                PRINAX_UNROLL
                for (int r = 0; r < Rows; ++r)
                    sum[r * columns + c] = S::fma(x[r], factor, sum[r * columns + c]);
            }
        };
        Lookahead ahead = lookahead;
        Index j = first;
        for (; j + lanes <= end; j += lanes) {
            if ((j & lanes) == 0) prefetch_some(ahead);
            step.template operator()<true>(j);
        }
        if (j < end) step.template operator()<false>(j);
        lookahead.next = ahead.next;
        PRINAX_UNROLL
        for (int k = 0; k < Rows * columns; k += lanes)
            S::add_to(y + k / columns * vector_grain + k % columns, simd::lane_totals<S>(sum + k));
    }

    // Adds the products of Vectors vectors of A's columns, from j on, with Y to z.
    template <int Vectors, bool whole>
    void back(Index rows, Index j, int count, const double* y, double* z, Index z_stride,
              Lookahead& lookahead) const {
        Vector sum[columns][Vectors];
        PRINAX_UNROLL
        for (int k = 0; k < columns * Vectors; ++k) sum[k / Vectors][k % Vectors] = S::splat(0);
        Lookahead ahead = lookahead;
        for (Index i = 0; i < rows; ++i) {
            if (i % 2 == 0) prefetch_some(ahead);
            Vector x[Vectors];
            PRINAX_UNROLL
            for (int k = 0; k < Vectors; ++k) x[k] = element<whole>(i, j + k * lanes, count);
            PRINAX_UNROLL
            for (int c = 0; c < columns; ++c) {
                const Vector factor = S::splat(y[i * vector_grain + c]);
                PRINAX_UNROLL
                for (int k = 0; k < Vectors; ++k) sum[c][k] = S::fma(x[k], factor, sum[c][k]);
            }
        }
        lookahead.next = ahead.next;
        PRINAX_UNROLL
        for (int k = 0; k < columns * Vectors; ++k)
            S::add_to(z + k / Vectors * z_stride + j + k % Vectors * lanes,
                      sum[k / Vectors][k % Vectors]);
    }

    static void run(const Operand<double>& a, const RoundTrip& job, Lookahead& ahead) {
        const RoundTripper self{reinterpret_cast<const From*>(a.view.data), a.view.row_stride,
                                a.map};
        const Index rows = a.view.rows, length = a.view.columns;
        for (Index k = 0; k < rows * vector_grain; ++k) job.y[k] = 0;
        for (Index c = 0; c < job.columns; c += columns)
            for (Index first = 0; first < length; first += stretch) {
                const Index end = simd::least(length, first + stretch);
                const double* const v = job.v + c * job.stride;
                Index i = 0;
                for (; i + most <= rows; i += most)
                    self.out<most>(i, first, end, v, job.stride, job.y + i * vector_grain + c,
                                   ahead);
                for (; i < rows; ++i)
                    self.out<1>(i, first, end, v, job.stride, job.y + i * vector_grain + c, ahead);
            }

        double weights[round_trip_rows * vector_grain];
        for (Index k = 0; k < rows * vector_grain; ++k) {
            const double scale = map_by_row ? a.map.scale[k / vector_grain] : 1;
            weights[k] = (job.y[k] *= scale) * scale;
        }

        for (Index c = 0; c < job.columns; c += columns) {
            double* const z = job.z + c * job.stride;
            Index j = 0;
            for (; j + most * lanes <= length; j += most * lanes)
                self.back<most, true>(rows, j, lanes, weights + c, z, job.stride, ahead);
            for (; j < length; j += lanes)
                self.back<1, false>(rows, j, static_cast<int>(simd::least(lanes, length - j)),
                                    weights + c, z, job.stride, ahead);
        }
    }
};

template <class S>
void round_trip(const Operand<double>& a, const RoundTrip& job, Lookahead& ahead) {
    if (a.view.type == Type::float32)
        (a.map_by_row ? RoundTripper<S, float, true>::run
                      : RoundTripper<S, float, false>::run)(a, job, ahead);
    else
        (a.map_by_row ? RoundTripper<S, double, true>::run
                      : RoundTripper<S, double, false>::run)(a, job, ahead);
}

} // namespace prinax::micro
