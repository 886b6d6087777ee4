#include "kernels/distances.hpp"

#include <atomic>
#include <cmath>

#include "kernels/multiply.hpp"

namespace prinax {
namespace {

// This much of a block's rows stays packed for the residual. The rest is packed again.
constexpr Index most_packed_bytes = Index{4} << 20;

bool wanted(const MutableView& view) { return view.columns > 0; }

// Returns whether the value is finite as stored.
bool put(const MutableView& view, Index i, Index j, double value) {
    if (view.type == Type::float32)
        return std::isfinite(*reinterpret_cast<float*>(view.address(i, j)) =
                                 static_cast<float>(value));
    return std::isfinite(*reinterpret_cast<double*>(view.address(i, j)) = value);
}

template <class T>
T residual_squares(const Operand<T>& row, const View& axes, const T* scores) {
    constexpr Index most_depth = 1024;
    const Kernels<T>& kernels = active_kernels<T>();
    alignas(cache_line) T x[most_depth];
    T squares = 0;
    for (Index d = 0; d < axes.rows; d += most_depth) {
        const Index depth = std::min(most_depth, axes.rows - d);
        kernels.pack(row.column_range(d, depth).transposed(), x, kernels.panel_width);
        kernels.subtract_columns(reinterpret_cast<const T*>(axes.address(d, 0)), axes.column_stride,
                                 depth, axes.columns, scores, x);
        kernels.row_product(x, x, 0, depth, 1, &squares);
    }
    return squares;
}

template <class T>
bool measure_row(const Operand<T>& a, Index i, const View& axes, bool spanning,
                 const Distances<T>& out) {
    const Index c = axes.columns;
    const Operand<T> row = a.row_range(i, 1);
    T scores[most_scores_on_stack];
    bool finite = multiply<T>(row, axes, {view_of(scores, 1, c, c, 1)}, 1);
    double within = 0;
    for (Index j = 0; j < c; ++j) {
        const T whitened = scores[j] * out.whitening[j];
        within += double{whitened} * whitened;
        if (wanted(out.scores))
            finite &= put(out.scores, i, j, out.whiten_scores ? whitened : scores[j]);
    }
    if (wanted(out.within)) finite &= put(out.within, i, 0, within);
    if (wanted(out.beyond))
        finite &= put(out.beyond, i, 0, spanning ? 0 : residual_squares(row, axes, scores));
    return finite;
}

// A packed panel has the layout of a tile's result, so a second product turns it into the residual
// where it lies.
template <class T>
class BlockMeter {
public:
    BlockMeter(const Operand<T>& a, const View& axes, bool spanning, const Distances<T>& out)
        : a_(a), axes_(axes), out_(out), kernels_(active_kernels<T>()),
          width_(kernels_.panel_width), block_(block_for(a.view, width_)), zeros_(axes.columns, 0),
          residuals_(wanted(out.beyond) && !spanning),
          kept_(residuals_ ? std::min(ceil_div(axes.rows, block_.depth),
                                      most_packed_bytes / bytes_of<T> / block_size()) -
                                 1
                           : 0) {
        // With one block across, the next is on its way during both products.
        const bool both = residuals_ && block_.depth == axes.rows;
        const Index steps = tile_steps(block_.depth, axes.columns) +
                            (both ? tile_steps(axes.columns, block_.depth) : 0);
        prefetcher_ = Prefetcher(
            a.view.row_range(0, std::min(a.rows(), block_.rows)).column_range(0, block_.depth),
            steps + kernels_.squares(block_.rows, block_.depth));
    }

    // The packed blocks, then the scores, then the residuals' squares.
    Index scratch_size() const { return (kept_ + 1) * block_size() + block_.rows * (c() + 1); }

    bool measure(Range rows, T* scratch) const {
        bool finite = true;
        for (Index i = 0; i < rows.count; i += block_.rows)
            finite &= measure_block(rows.first + i, std::min(block_.rows, rows.count - i), scratch);
        return finite;
    }

private:
    Index c() const { return axes_.columns; }
    Index block_size() const { return block_.rows * block_.depth; }
    int vectors(Index rows) const {
        return static_cast<int>(ceil_div(std::min(width_, rows), kernels_.lanes));
    }
    Index tile_steps(Index depth, Index columns) const {
        return block_.rows / width_ * ceil_div(columns, kernels_.tile_columns) *
               ceil_div(depth, depth_per_prefetch);
    }

    bool measure_block(Index first, Index rows, T* scratch) const;
    bool write_scores(T* panel, Index first, Index rows) const;

    const Operand<T>& a_;
    View axes_;
    const Distances<T>& out_;
    const Kernels<T>& kernels_;
    Index width_;
    BlockShape block_;
    Buffer<T> zeros_;
    bool residuals_;
    Index kept_; // the leading blocks with a place of their own; the others share one
    Prefetcher prefetcher_;
};

template <class T>
bool BlockMeter<T>::measure_block(Index first, Index rows, T* scratch) const {
    const Index p = axes_.rows, blocks = ceil_div(p, block_.depth);
    T* const scores = scratch + (kept_ + 1) * block_size();
    T* const squares = scores + block_.rows * c();
    const auto packed = [&](Index b) { return scratch + std::min(b, kept_) * block_size(); };
    const auto part = [&](Index b) {
        return axes_.row_range(b * block_.depth, std::min(block_.depth, p - b * block_.depth));
    };
    Lookahead ahead;
    const auto pack = [&](Index b) {
        kernels_.pack_ahead(a_.row_range(first, rows).column_range(b * block_.depth, part(b).rows),
                            packed(b), block_.depth * width_, ahead);
    };

    for (Index b = 0; b < blocks; ++b) {
        ahead = prefetcher_.at(b + 1 < blocks ? a_.view.address(first, (b + 1) * block_.depth)
                                              : a_.view.address(first + rows, 0));
        pack(b);
        for (Index i = 0; i < rows; i += width_)
            add_panel_product(packed(b) + i * block_.depth, vectors(rows - i), part(b),
                              scores + i * c(), b == 0, ahead, kernels_);
    }

    std::fill_n(squares, block_.rows, T{0});
    if (residuals_) {
        const auto negate = [&] {
            for (Index e = 0; e < block_.rows * c(); ++e) scores[e] = -scores[e];
        };
        negate();
        for (Index b = blocks - 1; b >= 0; --b) {
            if (b >= kept_ && b < blocks - 1) pack(b);
            for (Index i = 0; i < rows; i += width_) {
                T* const panel = packed(b) + i * block_.depth;
                add_panel_product(scores + i * c(), vectors(rows - i), part(b).transposed(), panel,
                                  false, ahead, kernels_);
                kernels_.add_squares(panel, vectors(rows - i), part(b).rows, nullptr, squares + i);
            }
        }
        if (wanted(out_.scores)) negate();
    }

    bool finite = true;
    for (Index i = 0; i < rows; i += width_) {
        const Index count = std::min(width_, rows - i);
        if (wanted(out_.beyond)) {
            if (!residuals_) // 0, unless a score is not finite
                kernels_.add_squares(scores + i * c(), vectors(count), 1, zeros_.data(),
                                     squares + i);
            finite &= kernels_.unpack(squares + i, {out_.beyond.row_range(first + i, count)});
        }
        finite &= write_scores(scores + i * c(), first + i, count);
    }
    return finite;
}

template <class T>
bool BlockMeter<T>::write_scores(T* panel, Index first, Index rows) const {
    bool finite = true;
    if (wanted(out_.within)) {
        alignas(cache_line) T squares[widest_panel / bytes_of<T>] = {};
        kernels_.add_squares(panel, vectors(rows), c(), out_.whitening, squares);
        finite = kernels_.unpack(squares, {out_.within.row_range(first, rows)});
    }
    if (!wanted(out_.scores)) return finite;
    const Affine<T> whitening{zeros_.data(), zeros_.data(), out_.whitening};
    return kernels_.unpack(panel, {out_.scores.row_range(first, rows),
                                   out_.whiten_scores ? whitening : Affine<T>{}}) &&
           finite;
}

} // namespace

template <class T>
bool measure_distances(const Operand<T>& a, const View& axes, bool spanning,
                       const Distances<T>& out, int threads) {
    std::atomic<bool> finite = true;
    if (a.rows() == 0 || (a.rows() <= few_rows && axes.columns <= most_scores_on_stack)) {
        for (Index i = 0; i < a.rows(); ++i)
            if (!measure_row(a, i, axes, spanning, out)) finite = false;
        return finite;
    }
    const BlockMeter<T> meter(a, axes, spanning, out);
    const Index width = active_kernels<T>().panel_width;
    threads = threads_for(2 * static_cast<double>(a.rows()) * static_cast<double>(axes.rows + 8) *
                              static_cast<double>(axes.columns + 8),
                          threads);
    const Index tasks = std::min(threads == 1 ? 1 : 4 * Index{threads}, ceil_div(a.rows(), width));
    PerThread<Buffer<T>> scratches(threads);
    parallel_for(tasks, threads, [&](Index task, int worker) {
        auto& scratch = scratches[worker];
        if (!scratch) scratch.emplace(meter.scratch_size(), T{0}, Lifetime::scratch);
        if (!meter.measure(share(a.rows(), task, tasks, width), scratch->data())) finite = false;
    });
    return finite;
}

template bool measure_distances(const Operand<float>&, const View&, bool, const Distances<float>&,
                                int);
template bool measure_distances(const Operand<double>&, const View&, bool, const Distances<double>&,
                                int);

} // namespace prinax
