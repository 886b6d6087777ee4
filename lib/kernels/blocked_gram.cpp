#include "kernels/blocked_gram.hpp"

#include "base/progress.hpp"

namespace prinax {
namespace {

// The depth of a tile. A panel of this depth stays in the first-level cache, and a float32 sum of
// this length stays within the bound that source/accuracy.hpp assumes. micro/words.hpp allows 128.
constexpr Index block_depth = 96;

// Below this order, balancing a block costs more than pairing saves.
constexpr Index least_paired_order = 96;

// Each block streams the whole result through the cache. From this order on, a strip of the result
// takes a slab of several blocks while it is there.
constexpr Index least_slab_order = 1000;
constexpr Index blocks_per_slab = 2;

// Widening a float32 tile's sums after every block would cost a twentieth of its time. This many
// blocks are summed in float32 first, which adds little to the error within a block.
constexpr Index blocks_per_drain = 8;

// Strips are cut across until each thread has this many, so that they finish together.
constexpr Index tasks_per_thread = 4;

// Nothing, if `part` is past the last.
Lookahead share_of(const Lookahead& all, Index part, Index parts) {
    if (part >= parts) return {};
    const auto [first, count] = share(all.end - all.next, part, parts);
    return {all.base, all.next + first, all.next + first + count, 2 * all.pace};
}

} // namespace

template <class T>
BlockedGram<T>::BlockedGram(const Operand<T>& like, int threads, const Kernels<T>& kernels)
    : kernels_(kernels), threads_(threads),
      paired_(kernels.paired_columns > 0 && like.columns() >= least_paired_order),
      order_(like.columns()), width_(kernels.panel_width), panel_count_(ceil_div(order_, width_)),
      rows_per_step_(kernels.per_lane),
      block_rows_(std::clamp<Index>(like.rows(), 1, block_depth * rows_per_step_)),
      panel_stride_((depth_of(block_rows_) + balance_depth) * width_),
      slab_rows_(threads == 1 && order_ < least_slab_order
                     ? block_rows_
                     : round_up(std::clamp<Index>(like.rows(), 1, blocks_per_slab * block_rows_),
                                block_rows_)),
      panels_(slab_rows_ / block_rows_ * panel_count_ * panel_stride_, Lifetime::scratch),
      sums_(position((panel_count_ - 1) * width_, panel_count_ * width_), threads) {
    if (std::is_same_v<T, float> && !paired_ && like.rows() > blocks_per_drain * block_rows_)
        recent_ = Buffer<T>(sums_.size(), 0);
    if (like.rows() <= slab_rows_) return;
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
            double* const sums = sums_.partial() + j;
            if (part.weights && !part.map_by_row) {
                kernels_.add_weighted_rows(panel(block, j), vectors, depth, part.weights, sums);
                double unweighted[widest_panel / bytes_of<T>] = {};
                if (paired_) kernels_.balance(panel(block, j), vectors, depth, unweighted);
            } else if (paired_) {
                kernels_.balance(panel(block, j), vectors, depth, sums);
            } else {
                kernels_.add_rows(panel(block, j), vectors, depth, sums);
            }
        }
    }
}

// Adds the slab's share to some columns of the strip that starts at row i.
template <class T>
template <class Sum>
void BlockedGram<T>::update(void (*run)(const Tile<T, Sum>&, Lookahead&), Sum* sums,
                            Index slab_rows, Index i, Range columns, Lookahead& ahead) {
    const Index step = paired_ ? kernels_.paired_columns : kernels_.tile_columns;
    const Index end = columns.first + columns.count;
    Tile<T, Sum> tile{};
    tile.b_depth_stride = tile.c_stride = width_;
    tile.b_column_stride = 1;
    for (Index block = 0; block * block_rows_ < slab_rows; ++block) {
        const T* b = panel(block, columns.first);
        tile.depth = depth_of(std::min(block_rows_, slab_rows - block * block_rows_));
        tile.a = panel(block, i);
        tile.c = sums + position(i, columns.first);
        for (Index j = columns.first; j < end; j += width_, b += panel_stride_)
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

template <class T>
void BlockedGram<T>::add(const Operand<T>& a, const SlabHook* hook) {
    const Index cuts = threads_ == 1 ? 1 : ceil_div(tasks_per_thread * threads_, panel_count_);
    for (Index first = 0; first < a.rows(); first += slab_rows_) {
        const Operand<T> slab = a.row_range(first, std::min(slab_rows_, a.rows() - first));
        if (hook) (*hook)({first, slab.rows()});
        if (order_ >= least_slab_order) Progress::poll();
        sums_.expect(ceil_div(slab.rows(), block_rows_), threads_);
        parallel_for(threads_, threads_, [&](Index part, int) {
            if (const Range columns = share(order_, part, threads_, width_); columns.count > 0)
                pack(slab, columns);
        });
        Lookahead next_slab = prefetcher_.at(a.view.address(first + slab.rows(), 0));
        const Index done = first + slab.rows();
        const bool drain = done == a.rows() || done % (blocks_per_drain * block_rows_) == 0;
        // The long strips come first, and the short ones even out the load.
        parallel_for(panel_count_ * cuts, threads_, [&](Index task, int) {
            const Index i = task / cuts * width_;
            const auto [start, count] = share(order_ - i, task % cuts, cuts, width_);
            if (count == 0) return;
            // In a team, the long strips each fetch a part of the next slab into the shared cache.
            Lookahead part = threads_ == 1
                                 ? Lookahead{}
                                 : share_of(next_slab, task, ceil_div(panel_count_ * cuts, 2));
            Lookahead& ahead = threads_ == 1 ? next_slab : part;
            const Range columns{i + start, count};
            if (recent_.empty())
                return update(paired_ ? kernels_.paired_tile : kernels_.gram_tile, sums_.partial(),
                              slab.rows(), i, columns, ahead);
            update(kernels_.tile, recent_.data(), slab.rows(), i, columns, ahead);
            if (const Index at = position(i, columns.first); drain)
                kernels_.drain(recent_.data() + at, count * width_, sums_.partial() + at);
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
