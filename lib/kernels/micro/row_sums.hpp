// Sums along the rows of a packed panel.
#pragma once

#include "kernels/kernel_set.hpp"
#include "simd/lanes.hpp"

namespace prinax::micro {

// Adds term(d, i) over the depth to sums[i], for each vector i.
template <class S, class Term>
PRINAX_INLINE void add_terms(int vectors, Index depth, double* sums, const Term& term) {
    for (Index i = 0; i < vectors * Index{S::lanes}; i += S::lanes) {
        auto sum = S::splat(0);
        Index d = 0;
        for (; d + 4 <= depth; d += 4)
            sum = sum + ((term(d, i) + term(d + 1, i)) + (term(d + 2, i) + term(d + 3, i)));
        for (; d < depth; ++d) sum = sum + term(d, i);
        S::add_to(sums + i, sum);
    }
}

template <class S>
void add_rows(const typename S::Element* panel, int vectors, Index depth, double* sums) {
    constexpr Index width = S::panel_vectors * S::lanes;
    add_terms<S>(vectors, depth, sums,
                 [&](Index d, Index i) { return S::load(panel + d * width + i); });
}

template <class S>
void add_weighted_rows(const typename S::Element* panel, int vectors, Index depth,
                       const double* weights, double* sums) {
    constexpr Index width = S::panel_vectors * S::lanes;
    add_terms<S>(vectors, depth, sums, [&](Index d, Index i) {
        return S::load(panel + d * width + i) *
               S::splat(static_cast<typename S::Element>(weights[d]));
    });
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
