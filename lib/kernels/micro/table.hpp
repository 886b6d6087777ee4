// Fills a KernelSet from one instruction set's primitives.
#pragma once

#include "kernels/micro/deflate.hpp"
#include "kernels/micro/dot_tile.hpp"
#include "kernels/micro/gaps.hpp"
#include "kernels/micro/lane_fit.hpp"
#include "kernels/micro/level2.hpp"
#include "kernels/micro/pack.hpp"
#include "kernels/micro/paired_tile.hpp"
#include "kernels/micro/residual.hpp"
#include "kernels/micro/round_trip.hpp"
#include "kernels/micro/row_sums.hpp"
#include "kernels/micro/solver.hpp"
#include "kernels/micro/sparse_line.hpp"
#include "kernels/micro/unpack.hpp"

namespace prinax::micro {

template <class S>
consteval Kernels<typename S::Element> kernels_for() {
    using T = typename S::Element;
    constexpr int width = S::panel_vectors * S::lanes;
    static_assert(width % S::tile_columns == 0 && width * bytes_of<T> <= widest_panel);
    static_assert(panel_grain % width == 0);
    Kernels<T> kernels{
        .lanes = S::lanes,
        .panel_width = width,
        .tile_columns = S::tile_columns,
        .paired_columns = S::paired_columns,
        .dot_columns = S::dot_columns,
        .tile_depth = S::tile_depth,
        .block_bytes = S::block_bytes,
        .rate = 2 * S::lanes,
        .pack_ahead = pack<S>,
        .unpack = unpack<S>,
        .tile = run_tile<S, PlainTile<S, T>>,
        .gram_tile = run_tile<S, PlainTile<S, double>>,
        .dot_tile = dot_tile<S>,
        .paired_tile = nullptr,
        .add_rows = add_rows<S>,
        .add_weighted_rows = add_weighted_rows<S>,
        .balance = nullptr,
        .survey = survey<S>,
        .deflate = deflate<S>,
        .drain = drain<S>,
        .row_product = row_product<S>,
        .subtract_columns = subtract_columns<S>,
        .add_squares = add_squares<S>,
    };
    if constexpr (S::paired_columns > 0) {
        static_assert(width % S::paired_columns == 0);
        kernels.paired_tile = run_tile<S, PairedTile<S>>;
        kernels.balance = balance<S>;
    }
    return kernels;
}

template <template <class> class Primitives>
consteval KernelSet kernel_set(const char* name) {
    using S = Primitives<double>;
    return {name,
            kernels_for<S>(),
            kernels_for<Primitives<float>>(),
            {add_columns<S>, rotate<S>, add_square_moments<S>, round_trip<S>},
            solver_kernels<S, Primitives<float>>(),
            {gather<S>, scatter<S>},
            {map_with_gaps<S>, fill_gaps<S>},
            {fit_lanes<S>, score_lanes<S>}};
}

} // namespace prinax::micro
