#include "kernels/blocked_gram.hpp"

#include <cmath>

namespace prinax {
namespace {

// The depth of a tile. A panel of this depth stays in the first-level cache, and a float32 sum of
// this length stays within the bound that pca/accuracy.hpp assumes.
constexpr Index block_depth = 96;

// Below this order, balancing a block costs more than pairing saves.
constexpr Index least_paired_order = 96;

// The result is updated in square patches that fit the second-level cache. Where there are many, a
// patch takes a slab of several blocks while it is there.
constexpr Index widest_patch = 192;
constexpr Index blocks_per_slab = 4;
constexpr Index least_patched_order = 320;

// Each thread gets at least this many patches, so that they finish together.
constexpr double patches_per_thread = 4;

Index patch_side(Index order, int threads, Index width) {
    if (threads == 1 && order < least_patched_order) return round_up(order, width);
    const auto side = static_cast<Index>(static_cast<double>(order) /
                                         std::sqrt(2 * patches_per_thread * threads));
    return round_up(std::clamp<Index>(side, 1, widest_patch), width);
}

} // namespace

template <class T>
BlockedGram<T>::BlockedGram(const Operand<T>& like, int threads, const Kernels<T>& kernels)
    : kernels_(kernels), threads_(threads),
      paired_(kernels.paired_columns > 0 && like.columns() >= least_paired_order),
      order_(like.columns()), width_(kernels.panel_width), panel_count_(ceil_div(order_, width_)),
      block_rows_(std::clamp<Index>(like.rows(), 1, block_depth * columns_per_step<T>)),
      panel_stride_((depth_of(block_rows_) + balance_depth) * width_),
      slab_rows_(threads == 1 && order_ < least_patched_order
                     ? block_rows_
                     : round_up(std::clamp<Index>(like.rows(), 1, blocks_per_slab * block_rows_),
                                block_rows_)),
      patch_(patch_side(order_, threads, width_)),
      panels_(slab_rows_ / block_rows_ * panel_count_ * panel_stride_),
      sums_(position((panel_count_ - 1) * width_, panel_count_ * width_)) {
    if (threads > 1 || like.rows() <= slab_rows_) return;
    const Index columns = paired_ ? kernels.paired_columns : kernels.tile_columns;
    Index tiles = 0;
    for (Index i = 0; i < order_; i += width_) tiles += ceil_div(order_ - i, columns);
    prefetcher_ = Prefetcher(like.view.row_range(0, slab_rows_),
                             tiles * depth_of(slab_rows_) / depth_per_prefetch);
}

template <class T>
void BlockedGram<T>::pack(const Operand<T>& slab, Range columns) {
    const Index end = columns.first + columns.count;
    for (Index block = 0; block * block_rows_ < slab.rows(); ++block) {
        const Index rows = std::min(block_rows_, slab.rows() - block * block_rows_);
        const Index depth = depth_of(rows);
        const Operand<T> part =
            slab.row_range(block * block_rows_, rows).column_range(columns.first, columns.count);
        kernels_.pack(part.transposed(), panel(block, columns.first), panel_stride_);
        for (Index j = columns.first; j < end; j += width_) {
            const auto vectors =
                static_cast<int>(ceil_div(std::min(width_, end - j), kernels_.lanes));
            if (paired_)
                kernels_.balance(panel(block, j), vectors, depth, sums_.partial() + j);
            else
                kernels_.add_rows(panel(block, j), vectors, depth, sums_.partial() + j);
        }
    }
}

// Adds the slab's share to one patch of the upper triangle.
template <class T>
void BlockedGram<T>::update(Index slab_rows, Range rows, Range columns, Lookahead& ahead) {
    const Index step = paired_ ? kernels_.paired_columns : kernels_.tile_columns;
    const auto run = paired_ ? kernels_.paired_tile : kernels_.gram_tile;
    const Index end = columns.first + columns.count;
    Tile<T, double> tile{};
    tile.b_depth_stride = tile.c_stride = width_;
    tile.b_column_stride = 1;
    for (Index block = 0; block * block_rows_ < slab_rows; ++block) {
        tile.depth = depth_of(std::min(block_rows_, slab_rows - block * block_rows_));
        for (Index i = rows.first; i < rows.first + rows.count; i += width_) {
            const Index start = std::max(i, columns.first);
            const T* b = panel(block, start);
            tile.a = panel(block, i);
            tile.c = sums_.partial() + position(i, start);
            for (Index j = start; j < end; j += width_, b += panel_stride_)
                for (Index k = 0; k < width_ && j + k < end; k += step, tile.c += step * width_) {
                    tile.columns = static_cast<int>(std::min(step, end - j - k));
                    // On the diagonal, stop at the vector that holds the tile's last column.
                    const auto height = static_cast<int>(j == i ? k + tile.columns : width_);
                    tile.vectors = (height + kernels_.lanes - 1) / kernels_.lanes;
                    tile.b = b + k;
                    run(tile, ahead);
                }
        }
    }
}

template <class T>
void BlockedGram<T>::add(const Operand<T>& a) {
    const Index patches = ceil_div(order_, patch_);
    const auto side = [&](Index i) {
        return Range{i * patch_, std::min(patch_, order_ - i * patch_)};
    };
    for (Index first = 0; first < a.rows(); first += slab_rows_) {
        const Operand<T> slab = a.row_range(first, std::min(slab_rows_, a.rows() - first));
        sums_.expect(ceil_div(slab.rows(), block_rows_), threads_);
        parallel_for(patches, threads_, [&](Index j, int) { pack(slab, side(j)); });
        Lookahead next_slab = prefetcher_.at(a.view.address(first + slab.rows(), 0));
        // By diagonals, so that the half patches on the main one come last and even out the load.
        parallel_for(patches * (patches + 1) / 2, threads_, [&](Index task, int) {
            Index length = 1;
            for (; task >= length; ++length) task -= length;
            Lookahead none;
            update(slab.rows(), side(task), side(task + patches - length),
                   threads_ == 1 ? next_slab : none);
        });
    }
}

template <class T>
void BlockedGram<T>::add_column_to(Index j, double* products, double& sum) const {
    for (Index i = 0; i <= j; i += width_)
        sums_.add_to(products + i, position(i, j), std::min(width_, j + 1 - i));
    sums_.add_to(&sum, j, 1);
}

template class BlockedGram<float>;
template class BlockedGram<double>;
template class BlockedGram<std::int32_t>;

} // namespace prinax
