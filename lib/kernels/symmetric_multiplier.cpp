// The product is formed as X'A, so that the register tile reads A in place, either way round.
#include "kernels/symmetric_multiplier.hpp"

#include "kernels/copy.hpp"

namespace prinax {
namespace {

// Of a block. An odd number of cache lines keeps a block's rows off a few of the cache's sets.
constexpr Index side = 112;

Index count_blocks(Index order) {
    const Index cuts = ceil_div(order, side);
    return cuts * (cuts + 1) / 2;
}

} // namespace

// Calls visit(block, rows, columns) for a part's share of the blocks.
template <class T>
template <class Visit>
void SymmetricMultiplier<T>::for_each_block(Index part, const Visit& visit) {
    const auto lines = [&](Index k) { return Range{k * side, std::min(side, order_ - k * side)}; };
    const Range mine = share(count_blocks(order_), part, parts_);
    for (Index number = mine.first, i = number, j = 0; number < mine.end(); ++number, ++i) {
        while (i > j) i -= ++j;
        visit(blocks_.data() + number * side * side, lines(i), lines(j));
    }
}

template <class T>
SymmetricMultiplier<T>::SymmetricMultiplier(const Matrix& a, double scale, int threads,
                                            const Kernels<T>& kernels)
    : kernels_(kernels), order_(a.rows()),
      parts_(threads_for(static_cast<double>(order_ * order_ * vectors), threads)),
      groups_(ceil_div(vectors, kernels.panel_width)), blocks_(count_blocks(order_) * side * side),
      panels_(groups_ * order_ * kernels.panel_width), sums_(parts_ * order_ * vectors),
      prefetcher_(view_of(blocks_.data(), side, side, 1, side),
                  2 * groups_ * (side / kernels.tile_columns) * (side / depth_per_prefetch)) {
    parallel_for(parts_, parts_, [&](Index part, int) {
        for_each_block(part, [&](T* block, Range rows, Range columns) {
            for (Index j = columns.first; j < columns.end(); ++j, block += side) {
                const Index above = std::min(rows.count, j - rows.first);
                for (Index i = 0; i < above; ++i)
                    block[i] = static_cast<T>(scale * a(rows.first + i, j));
                for (Index i = above; i < rows.count; ++i)
                    block[i] = static_cast<T>(scale * a(j, rows.first + i));
            }
        });
    });
}

template <class T>
Range SymmetricMultiplier<T>::group(Index number) const {
    return share(vectors, number, groups_, kernels_.lanes);
}

// sums += the columns of X' from `first` on, times b.
template <class T>
void SymmetricMultiplier<T>::add_product(Index first, const View& b, T* sums, Lookahead& ahead) {
    Tile<T, T> tile{};
    tile.depth = b.rows;
    tile.b = reinterpret_cast<const T*>(b.data);
    tile.b_depth_stride = b.row_stride;
    tile.b_column_stride = b.column_stride;
    tile.c_stride = vectors;
    for (Index g = 0; g < groups_; ++g) {
        tile.vectors = static_cast<int>(group(g).count) / kernels_.lanes;
        tile.a = panel(g) + first * kernels_.panel_width;
        tile.c = sums + group(g).first;
        run_tiles(kernels_.tile, tile, b.columns, kernels_.tile_columns, ahead);
    }
}

template <class T>
Matrix SymmetricMultiplier<T>::operator()(const Matrix& x) {
    const Index size = order_ * vectors, width = kernels_.panel_width;
    parallel_ranges(order_, 8 * vectors, parts_, [&](Range rows) {
        const View some = x.view().row_range(rows.first, rows.count).transposed();
        for (Index g = 0; g < groups_; ++g)
            kernels_.pack({some.row_range(group(g).first, group(g).count)},
                          panel(g) + rows.first * width, 0);
    });
    parallel_for(parts_, parts_, [&](Index part, int) {
        T* const sums = sums_.data() + part * size;
        std::fill_n(sums, size, T{0});
        for_each_block(part, [&](const T* block, Range rows, Range columns) {
            const View b = view_of(block, rows.count, columns.count, 1, side);
            Lookahead next = prefetcher_.at(reinterpret_cast<const char*>(block + side * side));
            add_product(rows.first, b, sums + columns.first * vectors, next);
            if (rows.first < columns.first)
                add_product(columns.first, b.transposed(), sums + rows.first * vectors, next);
        });
    });
    Matrix y(order_, vectors);
    parallel_ranges(order_, 8.0 * vectors * parts_, parts_, [&](Range rows) {
        T* const sums = sums_.data() + rows.first * vectors;
        for (Index part = 1; part < parts_; ++part)
            for (Index i = 0; i < rows.count * vectors; ++i) sums[i] += sums[part * size + i];
        copy<T>({view_of(sums, rows.count, vectors, vectors, 1)},
                {y.view().row_range(rows.first, rows.count)}, kernels_);
    });
    return y;
}

template class SymmetricMultiplier<float>;
template class SymmetricMultiplier<double>;

} // namespace prinax
