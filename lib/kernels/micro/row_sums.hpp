// Sums along the rows of a packed panel.
#pragma once

#include "kernels/kernel_set.hpp"
#include "simd/lanes.hpp"

namespace prinax::micro {

template <class S>
void add_rows(const typename S::Element* panel, int vectors, Index depth, double* sums) {
    constexpr Index width = S::panel_vectors * S::lanes;
    for (int v = 0; v < vectors; ++v, panel += S::lanes, sums += S::lanes) {
        const auto at = [&](Index d) { return S::load(panel + d * width); };
        auto sum = S::splat(0);
        Index d = 0;
        for (; d + 4 <= depth; d += 4) sum = sum + ((at(d) + at(d + 1)) + (at(d + 2) + at(d + 3)));
        for (; d < depth; ++d) sum = sum + at(d);
        S::add_to(sums, sum);
    }
}

template <class S>
void survey(const typename S::Element* panel, int vectors, Index depth, double* sums,
            double* squares, typename S::Element* peaks) {
    constexpr Index width = S::panel_vectors * S::lanes;
    for (Index i = 0; i < vectors * Index{S::lanes}; i += S::lanes) {
        auto sum = S::splat(0), square = sum, peak = S::load(peaks + i);
        for (Index d = 0; d < depth; ++d) {
            const auto a = S::load(panel + d * width + i);
            sum = sum + a;
            square = S::fma(a, a, square);
            peak = S::max_abs(peak, a);
        }
        S::add_to(sums + i, sum);
        S::add_to(squares + i, square);
        S::store(peaks + i, peak);
    }
}

} // namespace prinax::micro
