// A few vectors, one to a lane of packed panels. The register tile can apply one matrix after
// another to them, with no packing between.
#pragma once

#include <optional>
#include <vector>

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "kernels/kernel_set.hpp"

namespace prinax {

enum class Write : bool { over, add };

template <class T>
class Panels {
public:
    // Room for `capacity` vectors of `length` entries, scratch entries included.
    Panels(Index length, Index capacity)
        : length_(length), values_(length * round_up(capacity, width()), Lifetime::scratch) {}

    Index width() const { return kernels_.panel_width; }
    Index count() const { return count_; }
    void set_count(Index count) { count_ = count; }

    // Calls visit(panel, first vector, lanes in use) for each panel. Entry i of its vectors starts
    // at panel + i * width().
    template <class Visit>
    void for_each_panel(const Visit& visit) {
        for (Index first = 0; first < count_; first += width())
            visit(values_.data() + first * length_, first,
                  round_up(std::min(width(), count_ - first), kernels_.lanes));
    }

    // Each row of the view is one vector's entries from `first` on. Loading sets the count.
    void load(const View& rows, Index first = 0);
    void store(const MutableView& rows, Index first = 0);

    // Multiplies the b.rows entries from `from` on by b, into the b.columns entries from `to` on.
    // The two do not overlap. b has type T and at least one row, and is read in place.
    void multiply(Index from, const View& b, Index to, Write write);

    // Whether no vector's entry i is larger than `floor` in magnitude.
    bool negligible(Index i, T floor);

    void clear(Range entries);

private:
    const Kernels<T>& kernels_ = active_kernels<T>();
    Index length_;
    Index count_ = 0;
    Buffer<T> values_;
};

// One entry of all the vectors of a task takes at most this much. More vectors share the fetching
// of each matrix, but leave fewer tasks and crowd the cache.
constexpr Index task_bytes = 4 * widest_panel;

// Short vectors meet small matrices, which need less sharing.
template <class T>
Index vectors_per_task(Index length) {
    const Index width = active_kernels<T>().panel_width;
    return std::max(width, std::min(length / 2, task_bytes) / bytes_of<T> / width * width);
}

// Shares vectors among the threads, each of which has panels of its own.
template <class T>
class PanelTeam {
public:
    // For up to `count` vectors at a time, of `length` entries.
    PanelTeam(Index length, Index count, int threads)
        : length_(length), capacity_(std::min(round_up(count, active_kernels<T>().lanes),
                                              vectors_per_task<T>(length))),
          threads_(threads) {}

    // Calls body(panels, group, vectors) for shares of `groups` groups of `count` vectors, each of
    // which costs about `cost` multiply-adds.
    using Body = FunctionRef<void(Panels<T>&, Index group, Range vectors)>;
    void share_out(Index groups, Index count, double cost, Body body);

private:
    Index length_;
    Index capacity_;
    int threads_;
    std::optional<Panels<T>> leader_;
    std::vector<std::optional<Panels<T>>> others_; // empty until a job is worth a second thread
};

} // namespace prinax
