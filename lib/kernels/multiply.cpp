#include "kernels/multiply.hpp"

#include <atomic>
#include <cstdlib>

#include "kernels/copy.hpp"
#include "kernels/schedule.hpp"

namespace prinax {
namespace {

// A panel of this depth stays in the first-level cache while B streams past it.
constexpr Index tile_depth = 128;

// A packed block of A has at most this many panel-steps, and a block of results this many columns,
// so that both share the second-level cache with the next block of A.
constexpr Index steps_per_block = 1024;
constexpr Index most_panels = 4;
constexpr Index most_columns = 256;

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
        // Down the lanes, y is a panel of one column, whose map is applied here.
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
    const bool along_rows = std::abs(a.column_stride) < std::abs(a.row_stride);
    const Index depth = even_part(a.columns, along_rows ? steps_per_block : tile_depth);
    return {std::min(round_up(a.rows, panel_width),
                     std::min(most_panels, steps_per_block / depth) * panel_width),
            depth};
}

template <class T>
void add_panel_product(const T* panel, int vectors, const View& b, T* results, bool overwrite,
                       Lookahead& ahead, const Kernels<T>& kernels) {
    const Index width = kernels.panel_width, step = even_part(b.rows, tile_depth);
    Tile<T, T> tile{};
    tile.vectors = vectors;
    tile.b_depth_stride = b.row_stride;
    tile.b_column_stride = b.column_stride;
    tile.c_stride = width;
    for (Index d = 0; d < b.rows; d += step) {
        tile.depth = std::min(step, b.rows - d);
        tile.a = panel + d * width;
        tile.overwrite = overwrite && d == 0;
        for (Index j = 0; j < b.columns; j += kernels.tile_columns) {
            tile.columns = static_cast<int>(std::min<Index>(kernels.tile_columns, b.columns - j));
            tile.b = reinterpret_cast<const T*>(b.data) + d * b.row_stride + j * b.column_stride;
            tile.c = results + j * width;
            kernels.tile(tile, ahead);
        }
    }
}

template <class T>
Multiplier<T>::Multiplier(const View& like, Index columns, int threads, Cached cached,
                          const Kernels<T>& kernels)
    : kernels_(kernels), threads_(threads),
      block_depth_(block_for(like, kernels.panel_width).depth),
      block_rows_(block_for(like, kernels.panel_width).rows),
      block_columns_(round_up(even_part(columns, most_columns), kernels.tile_columns)),
      scratch_(threads) {
    if (cached == Cached::yes || (like.rows <= block_rows_ && like.columns <= block_depth_)) return;
    const Index tiles = block_rows_ / kernels.panel_width * (block_columns_ / kernels.tile_columns);
    prefetcher_ = Prefetcher(
        like.row_range(0, std::min(like.rows, block_rows_)).column_range(0, block_depth_),
        tiles * ceil_div(block_depth_, depth_per_prefetch) +
            kernels.squares(block_rows_, block_depth_));
}

// results += the packed block times b.
template <class T>
void Multiplier<T>::add_products(const T* panels, Index rows, const View& b, T* results,
                                 bool overwrite, Lookahead& ahead) const {
    const Index width = kernels_.panel_width;
    for (Index i = 0; i < rows; i += width)
        add_panel_product(panels + i * block_depth_,
                          static_cast<int>(ceil_div(std::min(width, rows - i), kernels_.lanes)), b,
                          results + i * block_columns_, overwrite, ahead, kernels_);
}

template <class T>
bool Multiplier<T>::multiply_part(const Operand<T>& a, const View& b, const Destination<T>& out,
                                  T* scratch) const {
    T* const panels = scratch;
    T* const results = scratch + block_rows_ * block_depth_;
    const Index width = kernels_.panel_width;
    bool finite = true;
    for (Index i = 0; i < a.rows(); i += block_rows_) {
        const Index rows = std::min(block_rows_, a.rows() - i);
        for (Index j = 0; j < b.columns; j += block_columns_) {
            const Index columns = std::min(block_columns_, b.columns - j);
            for (Index d = 0; d < b.rows; d += block_depth_) {
                const Index depth = std::min(block_depth_, b.rows - d);
                Lookahead ahead = prefetcher_.at(d + depth < b.rows ? a.view.address(i, d + depth)
                                                                    : a.view.address(i + rows, 0));
                if (j == 0 || depth < b.rows) // else it is still packed
                    kernels_.pack_ahead(a.row_range(i, rows).column_range(d, depth), panels,
                                        block_depth_ * width, ahead);
                add_products(panels, rows, b.row_range(d, depth).column_range(j, columns), results,
                             d == 0, ahead);
            }
            for (Index k = 0; k < rows; k += width)
                finite &= kernels_.unpack(
                    results + k * block_columns_,
                    out.row_range(i + k, std::min(width, rows - k)).column_range(j, columns));
        }
    }
    return finite;
}

template <class T>
bool Multiplier<T>::operator()(const Operand<T>& a, const View& b, const Destination<T>& out) {
    const int threads = threads_for(multiply_work(a.rows(), b), threads_);
    // Several tasks for each thread even out a noisy machine. Columns are split only if rows run
    // out.
    const Index tasks = threads == 1 ? 1 : 4 * Index{threads};
    const Index row_parts = std::min(tasks, ceil_div(a.rows(), kernels_.panel_width));
    const Index column_parts =
        std::min(ceil_div(threads, row_parts), ceil_div(b.columns, kernels_.tile_columns));

    std::atomic<bool> finite = true;
    parallel_for(row_parts * column_parts, threads, [&](Index task, int worker) {
        const auto [i, rows] = share(a.rows(), task % row_parts, row_parts, kernels_.panel_width);
        const auto [j, columns] =
            share(b.columns, task / row_parts, column_parts, kernels_.tile_columns);
        auto& scratch = scratch_[worker];
        if (!scratch) scratch.emplace(block_rows_ * (block_depth_ + block_columns_));
        if (!multiply_part(a.row_range(i, rows), b.column_range(j, columns),
                           out.row_range(i, rows).column_range(j, columns), scratch->data()))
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
