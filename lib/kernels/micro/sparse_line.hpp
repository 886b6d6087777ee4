// Products of one sparse line with a dense table, a few vectors of the table's columns at a time.
#pragma once

#include <cstdint>

#include "kernels/kernel_set.hpp"
#include "simd/lanes.hpp"

namespace prinax::micro {

template <class S, int Vectors, class Position, class Value>
void gather_vectors(const Position* index, const Value* value, Index count, Index base,
                    const double* table, Index stride, double* y) {
    // Separate sums hide the latency of the FMA.
    constexpr int ways = 8 / Vectors < 4 ? 8 / Vectors : 4;
    typename S::Vector sum[ways][Vectors];
    PRINAX_UNROLL
    for (int k = 0; k < ways * Vectors; ++k) sum[k / Vectors][k % Vectors] = S::splat(0);
    const auto add = [&](Index e, int way) {
        const double* const row = table + (index[e] - base) * stride;
        const auto factor = S::splat(value[e]);
        PRINAX_UNROLL
        for (int v = 0; v < Vectors; ++v)
            sum[way][v] = S::fma(factor, S::load(row + v * S::lanes), sum[way][v]);
    };
    Index e = 0;
    for (; e + ways <= count; e += ways) {
        PRINAX_UNROLL
        for (int way = 0; way < ways; ++way) add(e + way, way);
    }
    for (; e < count; ++e) add(e, 0);
    PRINAX_UNROLL
    for (int v = 0; v < Vectors; ++v) {
        PRINAX_UNROLL
        for (int way = 1; way < ways; ++way) sum[0][v] = sum[0][v] + sum[way][v];
        S::add_to(y + v * S::lanes, sum[0][v]);
    }
}

template <class S, int Vectors, class Position, class Value>
void scatter_vectors(const Position* index, const Value* value, Index count, Index base,
                     Index ahead, double* table, Index stride, const double* y) {
    typename S::Vector part[Vectors];
    PRINAX_UNROLL
    for (int v = 0; v < Vectors; ++v) part[v] = S::load(y + v * S::lanes);
    for (Index e = 0; e < count; ++e) {
        __builtin_prefetch(table + (index[e + ahead] - base) * stride, 1);
        double* const row = table + (index[e] - base) * stride;
        const auto factor = S::splat(value[e]);
        PRINAX_UNROLL
        for (int v = 0; v < Vectors; ++v)
            S::store(row + v * S::lanes, S::fma(factor, part[v], S::load(row + v * S::lanes)));
    }
}

// Calls run<Vectors>(index, value, column) on stretches of the columns, as wide as registers allow.
template <class S, int Vectors = 4, class Run>
void for_stretches(const SparseLine& line, Index first, Index columns, const Run& run) {
    const auto with_values = [&](const auto* index) {
        if (line.float32)
            run.template operator()<Vectors>(index, static_cast<const float*>(line.values), first);
        else
            run.template operator()<Vectors>(index, static_cast<const double*>(line.values), first);
    };
    for (; first + Vectors * S::lanes <= columns; first += Vectors * S::lanes)
        line.int32 ? with_values(static_cast<const std::int32_t*>(line.indices))
                   : with_values(static_cast<const Index*>(line.indices));
    if constexpr (Vectors > 1)
        if (first < columns) for_stretches<S, Vectors / 2>(line, first, columns, run);
}

template <class S>
void gather(const SparseLine& line, const double* table, Index columns, double* y) {
    for_stretches<S>(line, 0, columns,
                     [&]<int Vectors>(const auto* index, const auto* value, Index j) {
                         gather_vectors<S, Vectors>(index, value, line.count, line.base, table + j,
                                                    columns, y + j);
                     });
}

template <class S>
void scatter(const SparseLine& line, double* table, Index columns, const double* y) {
    for_stretches<S>(line, 0, columns,
                     [&]<int Vectors>(const auto* index, const auto* value, Index j) {
                         scatter_vectors<S, Vectors>(index, value, line.count, line.base,
                                                     line.ahead, table + j, columns, y + j);
                     });
}

} // namespace prinax::micro
