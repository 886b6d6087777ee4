// One step of a panel as a number, so that an algorithm for one problem runs on panel_width at
// once. It spans several vectors, whose chains of dependent operations overlap.
#pragma once

#include "simd/lanes.hpp"

namespace prinax::micro {

template <class S>
struct LaneNumber {
    static constexpr int vectors = S::panel_vectors;
    static constexpr Index width = Index{vectors} * S::lanes;
    using Self = const LaneNumber&;

    typename S::Vector v[vectors];

    LaneNumber() = default;

    PRINAX_INLINE LaneNumber(double x) {
        for (auto& part : v) part = S::splat(x);
    }

    PRINAX_INLINE static LaneNumber load(const double* panel, Index step) {
        LaneNumber x;
        PRINAX_UNROLL
        for (int i = 0; i < vectors; ++i) x.v[i] = S::load(panel + step * width + i * S::lanes);
        return x;
    }

    PRINAX_INLINE void store(double* panel, Index step) const {
        PRINAX_UNROLL
        for (int i = 0; i < vectors; ++i) S::store(panel + step * width + i * S::lanes, v[i]);
    }

    // The number whose vector i is part(i).
    template <class Part>
    PRINAX_INLINE static LaneNumber of(const Part& part) {
        LaneNumber x;
        PRINAX_UNROLL
        for (int i = 0; i < vectors; ++i) x.v[i] = part(i);
        return x;
    }

    PRINAX_INLINE friend LaneNumber operator+(Self a, Self b) {
        return of([&](int i) { return a.v[i] + b.v[i]; });
    }
    PRINAX_INLINE friend LaneNumber operator-(Self a, Self b) {
        return of([&](int i) { return a.v[i] - b.v[i]; });
    }
    PRINAX_INLINE friend LaneNumber operator*(Self a, Self b) {
        return of([&](int i) { return a.v[i] * b.v[i]; });
    }
    PRINAX_INLINE friend LaneNumber operator/(Self a, Self b) {
        return of([&](int i) { return a.v[i] / b.v[i]; });
    }
    PRINAX_INLINE friend LaneNumber fused(Self a, Self b, Self c) {
        return of([&](int i) { return S::fma(a.v[i], b.v[i], c.v[i]); });
    }
    PRINAX_INLINE friend LaneNumber root(Self a) {
        return of([&](int i) { return S::sqrt(a.v[i]); });
    }
    PRINAX_INLINE friend LaneNumber max_abs(Self peak, Self a) {
        return of([&](int i) { return S::max_abs(peak.v[i], a.v[i]); });
    }

    // a < b ? then : otherwise, in each lane.
    PRINAX_INLINE friend LaneNumber if_less(Self a, Self b, Self then, Self otherwise) {
        return of([&](int i) { return a.v[i] < b.v[i] ? then.v[i] : otherwise.v[i]; });
    }

    PRINAX_INLINE friend bool any_less(Self a, Self b) {
        LaneNumber hits = if_less(a, b, 1, 0);
        PRINAX_UNROLL
        for (int i = 1; i < vectors; ++i) hits.v[0] = hits.v[0] + hits.v[i];
        return simd::total<S>(hits.v[0]) > 0;
    }
};

} // namespace prinax::micro
