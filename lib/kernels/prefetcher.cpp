#include "kernels/prefetcher.hpp"

#include <cstdlib>

namespace prinax {

Prefetcher::Prefetcher(const View& block, Index steps) {
    // See the block as runs along its shorter stride.
    const View runs =
        std::abs(block.row_stride) <= std::abs(block.column_stride) ? block : block.transposed();
    const Index step = runs.row_stride * bytes_in(runs.type);
    const Index gap = runs.column_stride * bytes_in(runs.type);
    if (step == 0) return;
    Index run_length = runs.rows, run_count = runs.columns;
    if (gap / step >= run_length && std::abs(gap - run_length * step) < cache_line) {
        run_length = run_count * (gap / step); // the runs touch, and make one
        run_count = 1;
    }

    // Each line is named by its last element: the line at the start of an unaligned run came with
    // the block before.
    const Index per_line = std::max<Index>(1, cache_line / std::abs(step));
    const Index lines = ceil_div(run_length, per_line);
    offsets_ = Buffer<Index>(run_count * lines);
    for (Index run = 0; run < run_count; ++run)
        for (Index line = 0; line < lines; ++line)
            offsets_[run * lines + line] =
                run * gap + (std::min(run_length, (line + 1) * per_line) - 1) * step;
    pace_ = ceil_div(offsets_.size(), std::max<Index>(1, steps));
}

} // namespace prinax
