#include "linalg/panels.hpp"

#include <cmath>

#include "base/progress.hpp"
#include "kernels/multiply.hpp"

namespace prinax {
namespace {

// A block of b this wide stays in the second-level cache.
constexpr Index block_columns = 240;

// Shorter tasks are not worth a call of the host's progress callback.
constexpr double multiply_adds_per_poll = 1e7;

} // namespace

template <class T>
void Panels<T>::load(const View& rows, Index first) {
    count_ = rows.rows;
    if (rows.columns > 0)
        kernels_.pack({rows}, values_.data() + first * width(), length_ * width());
}

template <class T>
void Panels<T>::store(const MutableView& rows, Index first) {
    for_each_panel([&](T* panel, Index vector, Index) {
        kernels_.unpack(panel + first * width(),
                        {rows.row_range(vector, std::min(width(), rows.rows - vector))});
    });
}

template <class T>
void Panels<T>::multiply(Index from, const View& b, Index to, Write write) {
    const Index depth = ceil_div(b.rows, ceil_div(b.rows, kernels_.tile_depth));
    Lookahead none;
    for (Index j = 0; j < b.columns; j += block_columns)
        for (Index d = 0; d < b.rows; d += depth) {
            const View block = b.row_range(d, std::min(depth, b.rows - d))
                                   .column_range(j, std::min(block_columns, b.columns - j));
            for_each_panel([&](T* panel, Index, Index lanes) {
                add_panel_product(
                    panel + (from + d) * width(), static_cast<int>(lanes) / kernels_.lanes, block,
                    panel + (to + j) * width(), write == Write::over && d == 0, none, kernels_);
            });
        }
}

template <class T>
bool Panels<T>::negligible(Index i, T floor) {
    for (Index first = 0; first < count_; first += width()) {
        const T* const entry = values_.data() + first * length_ + i * width();
        if (std::any_of(entry, entry + std::min(width(), count_ - first),
                        [&](T value) { return std::abs(value) > floor; }))
            return false;
    }
    return true;
}

template <class T>
void Panels<T>::clear(Range entries) {
    for_each_panel([&](T* panel, Index, Index) {
        std::fill_n(panel + entries.first * width(), entries.count * width(), T{0});
    });
}

template <class T>
void PanelTeam<T>::share_out(Index groups, Index count, double cost, Body body) {
    if (count == 0) return;
    const Index lanes = active_kernels<T>().lanes;
    const int threads = threads_for(static_cast<double>(groups * count) * cost, threads_);
    // Equal shares matter more than full panels when there are only a few.
    const Index shares = std::min(round_up(ceil_div(count, capacity_), ceil_div(threads, groups)),
                                  ceil_div(count, lanes));
    if (threads > 1) others_.resize(static_cast<std::size_t>(threads_ - 1));
    parallel_for(groups * shares, threads, [&](Index task, int worker) {
        auto& panels = worker == 0 ? leader_ : others_[static_cast<std::size_t>(worker - 1)];
        if (!panels) panels.emplace(length_, capacity_);
        const Range vectors = share(count, task % shares, shares, lanes);
        panels->set_count(vectors.count);
        body(*panels, task / shares, vectors);
        if (static_cast<double>(vectors.count) * cost > multiply_adds_per_poll) Progress::poll();
    });
}

template class Panels<float>;
template class Panels<double>;
template class PanelTeam<float>;
template class PanelTeam<double>;

} // namespace prinax
