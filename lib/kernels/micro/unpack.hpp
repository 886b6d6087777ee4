// Unpacking: maps a panel of results and writes it to a view of any strides.
#pragma once

#include <limits>

#include "kernels/kernel_set.hpp"
#include "simd/lanes.hpp"

namespace prinax::micro {

template <class S, bool add>
PRINAX_INLINE void put_vector(typename S::Element* to, typename S::Vector v) {
    S::store(to, add ? S::load(to) + v : v);
}

// Calls take(i, j, v) with each vector of the mapped panel. Returns whether every value stays
// finite as a To.
template <class S, class To, class Take>
bool map_panel(const typename S::Element* panel, Index rows, Index columns,
               Affine<typename S::Element> map, Take take) {
    using T = typename S::Element;
    constexpr Index width = S::panel_vectors * S::lanes;
    // A float64 too large for float32 overflows when it is scaled by the gap between their ranges.
    constexpr double gap = std::numeric_limits<double>::max() / std::numeric_limits<float>::max();
    constexpr T headroom = sizeof(To) < sizeof(T) ? static_cast<T>(gap) : 1;
    auto probe = S::splat(0); // stays 0 unless it meets NaN or Inf
    for (Index j = 0; j < columns; ++j) {
        auto column_probe = S::splat(0);
        const auto entry = [&](const T* values) { return S::splat(map.origin ? values[j] : 0); };
        const auto scale = entry(map.scale), offset = entry(map.offset), origin = entry(map.origin);
        PRINAX_UNROLL
        for (Index i = 0; i < width; i += S::lanes) {
            if (i >= rows) break;
            auto v = S::load(panel + j * width + i);
            if (map.origin) v = S::fma(v, scale, offset) + origin;
            take(i, j, v);
            column_probe = S::fma(v * S::splat(headroom), S::splat(0), column_probe);
        }
        probe = probe + column_probe;
    }
    return simd::total<S>(probe) == 0;
}

// Writes the rows from `first` on.
template <class S, class To, bool add>
void write_panel(const typename S::Element* panel, const MutableView& view, Index first) {
    constexpr int lanes = S::lanes;
    constexpr Index width = S::panel_vectors * lanes;
    To* const out = reinterpret_cast<To*>(view.data);
    const Index rows = view.rows, columns = view.columns;
    const Index row_stride = view.row_stride, column_stride = view.column_stride;

    // Whole vectors cover the corner of vector_rows x vector_columns.
    Index vector_rows = 0, vector_columns = 0;
    if constexpr (std::is_same_v<To, typename S::Element>) {
        if (row_stride != 1 && column_stride == 1) {
            vector_rows = rows / lanes * lanes;
            vector_columns = columns / lanes * lanes;
            for (Index i = 0; i < vector_rows; i += lanes)
                for (Index j = 0; j < vector_columns; j += lanes) {
                    typename S::Vector v[lanes];
                    PRINAX_UNROLL
                    for (int d = 0; d < lanes; ++d) v[d] = S::load(panel + (j + d) * width + i);
                    simd::transpose<S>(v);
                    PRINAX_UNROLL
                    for (int d = 0; d < lanes; ++d)
                        put_vector<S, add>(out + (i + d) * row_stride + j, v[d]);
                }
        }
    }
    for (Index j = 0; j < columns; ++j) {
        const auto put = [&](To& y, Index i) {
            y = static_cast<To>(add ? y + panel[j * width + i] : panel[j * width + i]);
        };
        To* const column = out + j * column_stride;
        if (row_stride == 1 && rows - first == width) // converts whole vectors
            for (Index i = 0; i < width; ++i) put(column[i], i);
        else
            for (Index i = j < vector_columns ? vector_rows : first; i < rows; ++i)
                put(column[i * row_stride], i);
    }
}

template <class S, class To, bool add>
bool unpack_as(typename S::Element* panel, const Destination<typename S::Element>& out) {
    using T = typename S::Element;
    constexpr Index width = S::panel_vectors * S::lanes;
    const MutableView view = out.view;
    // Vectors that fit the destination as they are go straight there. The rest wait in the panel.
    const Index direct_rows =
        std::is_same_v<To, T> && view.row_stride == 1 ? view.rows / S::lanes * S::lanes : 0;
    const auto take = [=, mapped = out.map.origin != nullptr](Index i, Index j, auto v) {
        if (i < direct_rows)
            put_vector<S, add>(reinterpret_cast<T*>(view.data) + i + j * view.column_stride, v);
        else if (mapped)
            S::store(panel + j * width + i, v);
    };
    const bool finite = map_panel<S, To>(panel, view.rows, view.columns, out.map, take);
    if (direct_rows < view.rows) write_panel<S, To, add>(panel, view, direct_rows);
    return finite;
}

template <class S>
bool unpack(typename S::Element* panel, const Destination<typename S::Element>& out) {
    if (out.view.type == Type::float32)
        return (out.add ? unpack_as<S, float, true> : unpack_as<S, float, false>)(panel, out);
    return (out.add ? unpack_as<S, double, true> : unpack_as<S, double, false>)(panel, out);
}

} // namespace prinax::micro
