// The probes, written once over a set's primitives.
#pragma once

#include "probes/probes.hpp"
#include "simd/lanes.hpp"

namespace bench {

// Enough independent sums to hide the latency of every FMA unit; few enough for the registers.
template <class S>
constexpr int chains = S::panel_vectors * S::tile_columns;

template <class S>
double multiply_add(std::int64_t steps) {
    // Values that the compiler cannot know, so that it neither folds nor merges the chains.
    volatile typename S::Element unknown = 0.5;
    const typename S::Vector half = S::splat(unknown);
    typename S::Vector sums[chains<S>];
    PRINAX_UNROLL
    for (int i = 0; i < chains<S>; ++i) sums[i] = S::splat(unknown);
    for (std::int64_t step = 0; step < steps; ++step) {
        PRINAX_UNROLL
        for (int i = 0; i < chains<S>; ++i) sums[i] = S::fma(sums[i], half, half);
    }
    PRINAX_UNROLL
    for (int i = 1; i < chains<S>; ++i) sums[0] = sums[0] + sums[i];
    unknown = prinax::simd::total<S>(sums[0]);
    return 2.0 * S::lanes * chains<S> * static_cast<double>(steps);
}

template <class S>
double read(const double* values, std::int64_t count, int streams, std::int64_t ahead) {
    constexpr int line = 8;
    constexpr int lines = read_step / line;
    typename S::Vector sums[lines] = {};
    const std::int64_t run = count / streams;
    for (std::int64_t first = 0; first < run; first += read_step) {
        for (int stream = 0; stream < streams; ++stream) {
            const double* const step = values + stream * run + first;
            PRINAX_UNROLL
            for (int i = 0; i < read_step; i += S::lanes) {
                if (i % line == 0 && ahead > 0) __builtin_prefetch(step + i + ahead);
                sums[i / S::lanes % lines] = sums[i / S::lanes % lines] + S::load(step + i);
            }
        }
    }
    return prinax::simd::total<S>(sums[0] + sums[1] + sums[2] + sums[3]);
}

template <template <class> class S>
constexpr Probes probes_for() {
    return {multiply_add<S<double>>, multiply_add<S<float>>, read<S<double>>};
}

} // namespace bench
