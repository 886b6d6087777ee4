// A block of reflectors multiplies out to I + U V' (Bischof and Van Loan, 1987), and changes a row
// vector z' to z' + (z'U) V'. Eigenvectors are packed into panels, one to a lane, and stay in that
// form while the register tile applies every block to them.
#include "linalg/back_transform.hpp"

#include "base/parallel.hpp"
#include "kernels/copy.hpp"

namespace prinax {
namespace {

// Wider blocks make the second product deeper and more efficient, but cost more to prepare.
constexpr Index widest_block = 64;
constexpr Index blocks_wanted = 12;

// A stretch of a panel this long stays in the first-level cache.
constexpr Index tile_depth = 120;

// More eigenvectors at a time share the fetching of the reflectors, but leave fewer tasks.
constexpr Index vectors_per_task = 96;

} // namespace

BackTransform::BackTransform(Reduction& reduction, int threads)
    : threads_(threads), order_(reduction.tau.size()),
      block_size_(std::min(widest_block, round_up(ceil_div(order_, blocks_wanted), vector_grain))),
      combined_(std::move(reduction.reflectors)), transposed_(block(block_count()).position) {
    const auto area = static_cast<double>(order_ * order_);
    parallel_for(block_count(), threads_for(area * static_cast<double>(block_size_), threads),
                 [&](Index task, int) { prepare(block(block_count() - 1 - task), reduction.tau); });
}

BackTransform::Block BackTransform::block(Index number) const {
    const Index first = number * block_size_, count = std::min(block_size_, order_ - first);
    return {first, count, first + count, block_size_ * block_size_ * number * (number + 1) / 2};
}

// u = -tau (v + U V'v), with U and V the columns before.
void BackTransform::prepare(const Block& block, const Buffer<double>& tau) {
    const Index stride = round_up(block.rows, vector_grain);
    Matrix v(stride, block.count);
    for (Index c = 0; c < block.count; ++c)
        std::copy_n(combined_.column(block.first + c), stride, v.column(c));
    copy({v.view().row_range(0, block.rows)},
         {view_of(transposed_.data() + block.position, block.rows, block.count, block.count, 1)});

    for (Index c = 0; c < block.count; ++c) {
        double* const u = combined_.column(block.first + c);
        double dots[widest_block];
        std::fill_n(dots, c, 0.0);
        active_kernels<double>().row_product(v.column(c), v.data(), stride, stride, c, dots);
        active_kernel_set().level2.add_columns(combined_.column(block.first), combined_.rows(),
                                               stride, c, dots, u);
        const double factor = -tau[block.first + c];
        for (Index i = 0; i < stride; ++i) u[i] *= factor;
    }
}

// Each panel is followed by room for its products z'U. A stretch of U or V is fetched once, for all
// the panels.
void BackTransform::apply_block(const Block& block, double* panels, Index count) const {
    const Kernels<double>& kernels = active_kernels<double>();
    const Index width = kernels.panel_width, step = kernels.tile_columns, products = order_ * width;
    Lookahead none;
    Tile<double, double> tile{};
    tile.b_depth_stride = 1;
    tile.c_stride = width;
    const auto for_each_stretch_and_panel = [&](const auto& visit) {
        for (Index first = 0; first < block.rows; first += tile_depth)
            for (Index i = 0; i < count; i += width) {
                tile.vectors =
                    static_cast<int>(ceil_div(std::min(width, count - i), kernels.lanes));
                visit(first, std::min(tile_depth, block.rows - first),
                      panels + i * (order_ + block_size_));
            }
    };

    tile.b_column_stride = combined_.rows();
    for_each_stretch_and_panel([&](Index first, Index length, double* panel) {
        tile.depth = length;
        tile.a = panel + first * width;
        tile.overwrite = first == 0;
        for (Index j = 0; j < block.count; j += step) {
            tile.columns = static_cast<int>(std::min(step, block.count - j));
            tile.b = combined_.column(block.first + j) + first;
            tile.c = panel + products + j * width;
            kernels.tile(tile, none);
        }
    });

    tile.b_column_stride = tile.depth = block.count;
    tile.overwrite = false;
    for_each_stretch_and_panel([&](Index first, Index length, double* panel) {
        tile.a = panel + products;
        for (Index j = first; j < first + length; j += step) {
            tile.columns = static_cast<int>(std::min(step, first + length - j));
            tile.b = transposed_.data() + block.position + j * block.count;
            tile.c = panel + j * width;
            kernels.tile(tile, none);
        }
    });
}

void BackTransform::apply(Matrix& z) const {
    const Kernels<double>& kernels = active_kernels<double>();
    const Index width = kernels.panel_width, height = order_ + block_size_;
    const int threads = threads_for(
        static_cast<double>(order_ * order_) * static_cast<double>(z.columns()), threads_);
    const Index most = round_up(std::min(z.columns(), vectors_per_task), width);
    // Equal shares matter more than full panels when there are only a few.
    const Index tasks = std::min(round_up(ceil_div(z.columns(), most), threads),
                                 ceil_div(z.columns(), kernels.lanes));
    PerThread<Buffer<double>> scratch(threads);
    parallel_for(tasks, threads, [&](Index task, int worker) {
        if (!scratch[worker]) scratch[worker].emplace(height * most, Lifetime::scratch);
        double* const panels = scratch[worker]->data();
        const auto [first, count] = share(z.columns(), task, tasks, kernels.lanes);
        const MutableView rows = z.view().column_range(first, count).transposed();
        kernels.pack({rows}, panels, height * width);
        for (Index number = 0; number < block_count(); ++number)
            apply_block(block(number), panels, count);
        for (Index i = 0; i < count; i += width)
            kernels.unpack(panels + i * height, {rows.row_range(i, std::min(width, count - i))});
    });
}

} // namespace prinax
