#include "kernels/multiply.hpp"

#include <atomic>
#include <cstdlib>

#include "kernels/copy.hpp"
#include "kernels/schedule.hpp"

namespace prinax {
namespace {

// When B is read in place, a packed block of A has at most this many panel-steps, and a block of
// results this many columns, so that both share the second-level cache with the next block of A.
constexpr Index steps_per_block = 1024;
constexpr Index steps_across_rows = 128;
constexpr Index most_panels = 8;
constexpr Index most_columns = 256;

// A large B is packed too, afresh for each stripe of A's rows. Longer stripes repay that better,
// and push their results further out of the cache.
constexpr Index least_stripe_rows = 2 * panel_grain;
constexpr Index blocks_per_stripe = 4; // its size, as a multiple of Kernels::block_bytes

// Several tasks for each thread even out a noisy machine. Very many rows make more tasks still, of
// about this many panels, so that no thread waits long for the last.
constexpr Index tasks_per_thread = 4;
constexpr Index panels_per_task = 2048;

// A long depth is cut into chunks of at least this much, whose products have this many elements in
// all at most.
constexpr Index least_chunk_depth = 1024;
constexpr Index most_chunk_elements = Index{1} << 19;
constexpr Index most_chunks = 512;

// Moving an element of A or of the result costs about as much as this many multiply-adds.
constexpr Index work_per_element = 8;

double multiply_work(Index rows, const View& b) {
    return static_cast<double>(rows) * static_cast<double>(b.rows + work_per_element) *
           static_cast<double>(b.columns + work_per_element);
}

// `size` cut into equal parts of at most `limit`.
Index even_part(Index size, Index limit) { return ceil_div(size, ceil_div(size, limit)); }

bool along_rows(const View& a) { return std::abs(a.column_stride) < std::abs(a.row_stride); }

// In place, a block of B would be fetched again for every few panels of A, and at some strides its
// columns would crowd into a few of the cache's sets.
template <class T>
bool worth_packing_b(const View& a, Index columns, const Kernels<T>& kernels) {
    return a.rows >= least_stripe_rows && columns >= 2 * panel_grain &&
           a.columns * columns * bytes_of<T> > 2 * kernels.block_bytes;
}

// The CPU cannot foresee writes to so many columns in turn. The line at the start of an unaligned
// column came with the rows before.
void prefetch_columns(const MutableView& out) {
    constexpr Index fewest_columns = 16;
    if (out.row_stride != 1 || out.columns < fewest_columns) return;
    const Index bytes = out.rows * bytes_in(out.type);
    for (Index j = 0; j < out.columns; ++j)
        for (Index at = bytes - 1; at >= 0; at -= cache_line)
            __builtin_prefetch(out.address(0, j) + at, 1, 2);
}

// How many parts the rows and the columns of a result are cut into.
struct Grid {
    Index rows;
    Index columns;
};

// Each task packs its part of A, so columns are split only if the panels of rows run out.
Grid grid_of_rows(Index panels, int threads) {
    const Index tasks = threads * std::max(tasks_per_thread, panels / (panels_per_task * threads));
    const Index rows = std::min(threads == 1 ? 1 : tasks, panels);
    return {rows, ceil_div(threads, rows)};
}

// Each task packs its parts of both A and B, so it should be large and nearly square.
Grid grid_of_squares(Index rows, Index columns, int threads) {
    constexpr Index side = 6 * panel_grain;
    const Index most_each = threads == 1 ? 1 : tasks_per_thread;
    const Index tasks =
        threads * std::clamp<Index>(rows * columns / (side * side * threads), 1, most_each);
    const auto packed = [&](Grid grid) { return grid.rows * columns + grid.columns * rows; };
    Grid best{1, tasks};
    for (Index parts = 2; parts <= tasks; ++parts)
        if (const Grid grid{parts, tasks / parts};
            tasks % parts == 0 && packed(grid) < packed(best))
            best = grid;
    return best;
}

template <class T>
bool multiply_row(const Operand<T>& row, const View& b, const Destination<T>& out,
                  const Kernels<T>& kernels) {
    constexpr Index most_depth = 1024, columns_at_once = 128;
    alignas(cache_line) T x[most_depth];
    alignas(cache_line) T y[columns_at_once];
    bool finite = true;
    for (Index j = 0; j < b.columns; j += columns_at_once) {
        const Index columns = std::min(columns_at_once, b.columns - j);
        std::fill_n(y, round_up(columns, cache_line / bytes_of<T>), T{0});
        for (Index d = 0; d < b.rows; d += most_depth) {
            const Index depth = std::min(most_depth, b.rows - d);
            // Panels of depth 1, end to end, are a plain vector.
            kernels.pack(row.column_range(d, depth).transposed(), x, kernels.panel_width);
            kernels.row_product(x, reinterpret_cast<const T*>(b.address(d, j)), b.column_stride,
                                depth, columns, y);
        }
        // y is unpacked as a panel of one column, that is transposed, so the map must be applied
        // first.
        const Destination<T> part = out.column_range(j, columns);
        for (Index k = 0; k < columns && part.map.origin; ++k)
            y[k] = (y[k] * part.map.scale[k] + part.map.offset[k]) + part.map.origin[k];
        for (Index k = 0; k < columns; k += kernels.panel_width)
            finite &=
                kernels.unpack(y + k, {.view = part.view.transposed().row_range(
                                           k, std::min<Index>(kernels.panel_width, columns - k)),
                                       .add = part.add});
    }
    return finite;
}

// A small result, such as Q'W, has too few rows and columns to share among many threads. So the
// depth is shared too, in chunks that depend on the shapes alone, and are added in order.
template <class T>
bool multiply_in_chunks(const Operand<T>& a, const View& b, const Destination<T>& out, Index chunks,
                        int threads, const Kernels<T>& kernels) {
    const Index rows = a.rows(), size = rows * b.columns;
    const double work = multiply_work(rows, b);
    const Schedule schedule = schedule_for(
        {.rows = chunks, .work = work, .step_work = work / static_cast<double>(chunks)}, threads);
    Buffer<T> products(chunks * size);
    const auto product = [&](Index chunk) {
        return view_of(products.data() + chunk * size, rows, b.columns, 1, rows);
    };
    schedule.for_each_share(chunks, [&](int, Range mine) {
        Multiplier<T> multiplier(a.view.column_range(0, ceil_div(b.rows, chunks)), b.columns,
                                 schedule.members, Cached::no, kernels);
        for (Index chunk = mine.first; chunk < mine.end(); ++chunk) {
            const auto [first, depth] = share(b.rows, chunk, chunks);
            multiplier(a.column_range(first, depth), b.row_range(first, depth), {product(chunk)});
        }
    });
    parallel_ranges(size, static_cast<double>(work_per_element * chunks), threads, [&](Range mine) {
        for (Index chunk = 1; chunk < chunks; ++chunk)
            for (Index i = mine.first; i < mine.end(); ++i)
                products[i] += products[chunk * size + i];
    });
    return copy<T>({product(0)}, out, kernels);
}

} // namespace

// Blocks are long in the direction in which A is contiguous.
BlockShape block_for(const View& a, Index panel_width) {
    const Index depth = even_part(a.columns, along_rows(a) ? steps_per_block : steps_across_rows);
    return {std::min(round_up(a.rows, panel_width),
                     std::min(most_panels, steps_per_block / depth) * panel_width),
            depth};
}

template <class T>
void add_panel_product(const T* panel, int vectors, const View& b, T* results, bool overwrite,
                       Lookahead& ahead, const Kernels<T>& kernels) {
    const Index width = kernels.panel_width, step = even_part(b.rows, kernels.tile_depth);
    Tile<T, T> tile{};
    tile.vectors = vectors;
    tile.b_depth_stride = b.row_stride;
    tile.b_column_stride = b.column_stride;
    tile.c = results;
    tile.c_stride = width;
    for (Index d = 0; d < b.rows; d += step) {
        tile.depth = std::min(step, b.rows - d);
        tile.a = panel + d * width;
        tile.overwrite = overwrite && d == 0;
        tile.b = reinterpret_cast<const T*>(b.data) + d * b.row_stride;
        run_tiles(kernels.tile, tile, b.columns, kernels.tile_columns, ahead);
    }
}

template <class T>
Multiplier<T>::Multiplier(const View& like, Index columns, int threads, Cached cached,
                          const Kernels<T>& kernels)
    : kernels_(kernels), threads_(threads), packs_b_(worth_packing_b(like, columns, kernels)),
      block_(block_for(like, kernels.panel_width)),
      block_columns_(round_up(even_part(columns, most_columns), kernels.tile_columns)),
      stripe_rows_(block_.rows), scratch_(threads) {
    const Index width = kernels.panel_width;
    if (packs_b_) {
        block_ = {along_rows(like) ? width : most_panels / 2 * width,
                  even_part(like.columns, kernels.tile_depth)};
        const Index cached_columns = kernels.block_bytes / kernels.tile_depth / bytes_of<T>;
        block_columns_ = round_up(even_part(columns, cached_columns), width);
        stripe_rows_ = round_up(
            even_part(like.rows, std::max<Index>(1, blocks_per_stripe * kernels.block_bytes /
                                                        block_columns_ / bytes_of<T>)),
            block_.rows);
    }
    if (cached == Cached::yes || (like.rows <= block_.rows && like.columns <= block_.depth)) return;
    const Index tiles = block_.rows / width * (block_columns_ / kernels.tile_columns);
    prefetcher_ = Prefetcher(
        like.row_range(0, std::min(like.rows, block_.rows)).column_range(0, block_.depth),
        tiles * ceil_div(block_.depth, depth_per_prefetch) +
            kernels.squares(block_.rows, block_.depth));
}

// results += the packed block of A times b, which is read from `packed_b` if that was filled.
// `soon` is where the results go next, or empty.
template <class T>
void Multiplier<T>::add_products(const T* panels, Index rows, const View& b, const T* packed_b,
                                 T* results, bool overwrite, const MutableView& soon,
                                 Lookahead& ahead) const {
    const Index width = kernels_.panel_width, step = packs_b_ ? width : b.columns;
    for (Index i = 0; i < rows; i += width) {
        const auto vectors = static_cast<int>(ceil_div(std::min(width, rows - i), kernels_.lanes));
        if (soon.rows > 0) prefetch_columns(soon.row_range(i, std::min(width, rows - i)));
        for (Index j = 0; j < b.columns; j += step) {
            const View part = packs_b_ ? view_of(packed_b + j * block_.depth, b.rows,
                                                 std::min(step, b.columns - j), width, 1)
                                       : b;
            add_panel_product(panels + i * block_.depth, vectors, part,
                              results + i * block_columns_ + j * width, overwrite, ahead, kernels_);
        }
    }
}

// One stripe of rows and one block of columns at a time, over the whole depth.
template <class T>
bool Multiplier<T>::multiply_part(const Operand<T>& a, const View& b, const Destination<T>& out,
                                  T* scratch, Lookahead* other) const {
    T* const panels = scratch;
    T* const results = panels + block_.rows * block_.depth;
    T* const packed_b = results + stripe_rows_ * block_columns_;
    const Index width = kernels_.panel_width, panel_stride = block_.depth * width;
    const bool one_block = stripe_rows_ == block_.rows && b.rows <= block_.depth;
    bool finite = true;
    for (Index first = 0; first < a.rows(); first += stripe_rows_) {
        const Index end = std::min(first + stripe_rows_, a.rows());
        for (Index j = 0; j < b.columns; j += block_columns_) {
            const Index columns = std::min(block_columns_, b.columns - j);
            for (Index d = 0; d < b.rows; d += block_.depth) {
                const Index depth = std::min(block_.depth, b.rows - d);
                const View part = b.row_range(d, depth).column_range(j, columns);
                if (packs_b_) kernels_.pack({part.transposed()}, packed_b, panel_stride);
                for (Index i = first; i < end; i += block_.rows) {
                    const Index rows = std::min(block_.rows, end - i);
                    Lookahead next_block =
                        prefetcher_.at(i + rows < end       ? a.view.address(i + rows, d)
                                       : d + depth < b.rows ? a.view.address(first, d + depth)
                                                            : a.view.address(end, 0));
                    Lookahead& ahead = other ? *other : next_block;
                    if (j == 0 || !one_block) // else A is still packed
                        kernels_.pack_ahead(a.row_range(i, rows).column_range(d, depth), panels,
                                            panel_stride, ahead);
                    const MutableView soon = out.view.row_range(i, one_block ? rows : 0);
                    add_products(panels, rows, part, packed_b,
                                 results + (i - first) * block_columns_, d == 0,
                                 soon.column_range(j, columns), ahead);
                }
            }
            for (Index i = first; i < end; i += width)
                finite &= kernels_.unpack(
                    results + (i - first) * block_columns_,
                    out.row_range(i, std::min(width, end - i)).column_range(j, columns));
        }
    }
    return finite;
}

template <class T>
bool Multiplier<T>::operator()(const Operand<T>& a, const View& b, const Destination<T>& out,
                               Lookahead* other) {
    const int threads = threads_for(multiply_work(a.rows(), b), threads_);
    const Index panels = ceil_div(a.rows(), kernels_.panel_width);
    const Grid grid =
        packs_b_ ? grid_of_squares(a.rows(), b.columns, threads) : grid_of_rows(panels, threads);
    const Index row_parts = std::min(grid.rows, panels);
    const Index column_parts = std::min(grid.columns, ceil_div(b.columns, kernels_.tile_columns));
    const Index scratch_size = block_.rows * block_.depth + stripe_rows_ * block_columns_ +
                               (packs_b_ ? block_.depth * block_columns_ : 0);

    std::atomic<bool> finite = true;
    parallel_for(row_parts * column_parts, threads, [&](Index task, int worker) {
        const auto [i, rows] = share(a.rows(), task % row_parts, row_parts, kernels_.panel_width);
        const auto [j, columns] =
            share(b.columns, task / row_parts, column_parts, kernels_.tile_columns);
        auto& scratch = scratch_[worker];
        if (!scratch) scratch.emplace(scratch_size);
        if (!multiply_part(a.row_range(i, rows), b.column_range(j, columns),
                           out.row_range(i, rows).column_range(j, columns), scratch->data(),
                           threads == 1 ? other : nullptr))
            finite = false;
    });
    return finite;
}

template <class T>
bool multiply(const Operand<T>& a, const View& b, const Destination<T>& out, int threads,
              const Kernels<T>& kernels) {
    if (a.rows() == 0 || b.columns == 0) return true;
    if (a.rows() <= few_rows && b.row_stride == 1) {
        bool finite = true;
        for (Index i = 0; i < a.rows(); ++i)
            finite &= multiply_row(a.row_range(i, 1), b, out.row_range(i, 1), kernels);
        return finite;
    }
    const Index chunks = std::min(
        {b.rows / least_chunk_depth, most_chunk_elements / a.rows() / b.columns, most_chunks});
    if (chunks >= 4) return multiply_in_chunks(a, b, out, chunks, threads, kernels);
    return Multiplier<T>(a.view, b.columns, threads, Cached::no, kernels)(a, b, out);
}

template void add_panel_product(const float*, int, const View&, float*, bool, Lookahead&,
                                const Kernels<float>&);
template void add_panel_product(const double*, int, const View&, double*, bool, Lookahead&,
                                const Kernels<double>&);
template class Multiplier<float>;
template class Multiplier<double>;
template bool multiply(const Operand<float>&, const View&, const Destination<float>&, int,
                       const Kernels<float>&);
template bool multiply(const Operand<double>&, const View&, const Destination<double>&, int,
                       const Kernels<double>&);

} // namespace prinax
