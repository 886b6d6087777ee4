// Rows with missing values. Where the gaps lie cannot be predicted, so nothing branches on them.
// The kernels take one row at a time, and prefetch what follows it.
#pragma once

#include "kernels/kernel_set.hpp"
#include "simd/lanes.hpp"
#include "simd/scalar.hpp"

namespace prinax::micro {

// Calls step(primitives, j) for each whole vector, and then for each element that is left.
template <class S, class Step>
PRINAX_INLINE void for_each_vector(Index first, Index end, const Step& step) {
    for (; first + S::lanes <= end; first += S::lanes) step(S{}, first);
    for (; first < end; ++first) step(simd::Scalar<double>{}, first);
}

constexpr double lane_bits[vector_grain] = {1, 2, 4, 8, 16, 32, 64, 128};

// A vector's gaps are summed as powers of two. Those of a run of columns are then read off as bits.
template <class S>
Index map_with_gaps(const double* raw, Index count, const Affine<double>& map, GapMarks marks,
                    double* row, Index* gaps) {
    constexpr Index run = 64;
    Index found = 0;
    for (Index first = 0; first < count; first += run) {
        std::uint64_t bits = 0;
        for_each_vector<S>(first, simd::least(first + run, count), [&]<class V>(V, Index j) {
            __builtin_prefetch(raw + count + j);
            const auto value = V::load(raw + j), scale = V::load(map.scale + j), zero = V::splat(0);
            const auto shifted = (value - V::load(map.origin + j)) - V::load(map.offset + j);
            const auto gap = marks(value);
            V::store(row + j, times(shifted, gap ? zero : scale));
            const auto counted = scale == zero ? zero : V::load(lane_bits);
            const auto lanes = static_cast<unsigned>(simd::total<V>(gap ? counted : zero));
            bits |= std::uint64_t{lanes} << (j - first);
        });
        for (; bits != 0; bits &= bits - 1) gaps[found++] = first + __builtin_ctzll(bits);
    }
    return found;
}

template <class S>
void fill_gaps(const double* values, const double* centre, const double* stretch, Index count,
               GapMarks marks, const double* low_rank, double* out) {
    for_each_vector<S>(0, count, [=]<class V>(V, Index j) {
        __builtin_prefetch(values + 2 * count + j);
        __builtin_prefetch(out + 2 * count + j, 1);
        const auto value = V::load(values + j), fill = V::load(centre + j) + V::load(low_rank + j);
        const auto stretched = value + times(value - fill, V::load(stretch + j));
        V::store(out + j, marks(value) ? fill : stretched);
    });
}

} // namespace prinax::micro
