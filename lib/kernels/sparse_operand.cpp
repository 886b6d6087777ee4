#include "kernels/sparse_operand.hpp"

#include <atomic>
#include <cmath>

#include "base/compensated_sum.hpp"
#include "kernels/copy.hpp"
#include "kernels/sparse_shares.hpp"

namespace prinax {
namespace {

// The product and the cross product each load a table of their own, once for each slab. So a slab
// has this many entries for each row of a table, and at least so many lines.
constexpr Index entries_per_table_row = 64;
constexpr Index least_lines_per_slab = 1024;

// When lines run across the slab, its part of Y is the table, and should stay in the cache; but
// each line's stretch must be long enough to repay finding it.
constexpr Index cached_elements = 65536;
constexpr Index least_stretch = 64;
constexpr Index most_elements = Index{1} << 20;

// A table is written or read this many elements at a time, which stay in the cache.
constexpr Index elements_per_task = 16384;

// A shift of up to this many spreads costs about two bits.
constexpr double largest_rank_one_shift = 4;

} // namespace

SparseOperand::SparseOperand(const SparseView& x, const Affine<double>& map, bool transposed,
                             const double* variances, const double* weights, LeftOut left_out,
                             int threads)
    : SparseOperand(
          [&](Index j) {
              const double spread = variances ? std::sqrt(variances[j]) * map.scale[j] : 1;
              const double shift = std::abs(map.origin[j] + map.offset[j]) * map.scale[j];
              return !(shift <= largest_rank_one_shift * spread && std::isfinite(spread));
          },
          x, map, transposed, weights, left_out, threads) {}

SparseOperand::SparseOperand(FunctionRef<bool(Index)> would_cancel, const SparseView& x,
                             const Affine<double>& map, bool transposed, const double* weights,
                             LeftOut left_out, int threads)
    : x_(x), transposed_(transposed), scale_(map.scale), weights_(weights), left_out_(left_out),
      shift_(x.columns), full_{{}, Buffer<bool>(x.columns), map} {
    std::atomic<bool> any_full = false;
    parallel_ranges(x.columns, work_per_entry, threads, [&](Range mine) {
        for (Index j = mine.first; j < mine.end(); ++j) {
            shift_[j] = scale_[j] == 0 ? 0 : map.origin[j] + map.offset[j];
            full_.marked[j] = shift_[j] != 0 && would_cancel(j);
            if (!full_.marked[j]) continue;
            shift_[j] = 0;
            any_full.store(true, std::memory_order_relaxed);
        }
    });
    if (!any_full) return;
    for (Index j = 0; j < x.columns; ++j)
        if (full_.marked[j]) full_.list.push_back(j);
}

Index SparseOperand::entries_in(Index i, Index stored) const {
    if (transposed_ && full_.marked[i]) return columns();
    return std::min(columns(), transposed_ ? stored : stored + std::ssize(full_.list));
}

Index SparseOperand::slab_rows(Index columns) const {
    const Index width = round_up(columns, vector_grain);
    const Index per_line = std::max<Index>(1, x_.entries() / std::max<Index>(1, x_.lines()));
    const Index most = std::max<Index>(
        1, (lines_are_rows() ? most_elements : x_.slab_elements(most_elements)) / width);
    Index wanted = most;
    if (lines_are_rows())
        wanted = std::max(entries_per_table_row * this->columns() / per_line, least_lines_per_slab);
    else if (x_.canonical)
        wanted = std::max(cached_elements / width, rows() / per_line * least_stretch);
    return std::clamp<Index>(std::min(wanted, rows()), 1, most);
}

double SparseOperand::work(Index columns) const {
    const Index entries = x_.entries() + std::ssize(full_.list) * x_.rows;
    return work_per_entry * static_cast<double>(entries + rows()) *
           static_cast<double>(ceil_div(columns, vector_grain));
}

// The last row is summed in parts that do not depend on the threads.
void SparseOperand::prepare(const View& factor, RowTable& table, int threads) const {
    const Index q = table.width();
    const Index tasks = std::min(columns(), ceil_div(columns() * q, elements_per_task));
    Buffer<CompensatedSum> parts(tasks * q, CompensatedSum{});
    threads = threads_for(2 * work_per_sum * static_cast<double>(columns() * q), threads);
    parallel_for(tasks, threads, [&](Index task, int) {
        const Range mine = share(columns(), task, tasks);
        if (factor.columns < q) std::fill_n(table.row(mine.first), mine.count * q, 0.0);
        copy({factor.row_range(mine.first, mine.count)}, {table.view(mine)});
        CompensatedSum* __restrict const part = parts.data() + task * q;
        for (Index j = mine.first; j < mine.end(); ++j) {
            double* __restrict const row = table.row(j);
            const double scale = column_factor(j), shift = b(j);
            for (Index k = 0; k < q; ++k) part[k].add(-shift * (row[k] *= scale));
        }
    });
    for (Index k = 0; k < q; ++k) {
        CompensatedSum total;
        for (Index task = 0; task < tasks; ++task) total.add(parts[task * q + k].value());
        table.row(columns())[k] = total.value();
    }
}

void SparseOperand::multiply(LineReader& reader, Range rows, const RowTable& prepared,
                             double* y) const {
    const SparseKernels& kernels = active_kernel_set().sparse;
    const Index q = prepared.width();
    std::fill_n(y, q * rows.count, 0.0);
    if (lines_are_rows())
        for (Index i = 0; i < rows.count; ++i)
            kernels.gather(reader.read(rows.first + i, {0, columns()}), prepared.row(0), q,
                           y + i * q);
    else
        for (Index j = 0; j < columns(); ++j)
            kernels.scatter(reader.read(j, rows), y, q, prepared.row(j));

    const double* const total = prepared.row(columns());
    for (Index i = rows.first; i < rows.end(); ++i, y += q) {
        const double shift = a(i), scale = transposed_ ? scale_[i] : 1;
        for (Index k = 0; k < q; ++k) y[k] = times(y[k] + shift * total[k], scale);
    }
}

void SparseOperand::weigh(Range rows, double* y, Index q, double* z) const {
    double* const total = z + columns() * q;
    for (Index i = rows.first; i < rows.end(); ++i) {
        double* const row = y + (i - rows.first) * q;
        const double shift = a(i), scale = transposed_ ? scale_[i] : weight(i) * weight(i);
        for (Index k = 0; k < q; ++k) total[k] += shift * (row[k] = times(row[k], scale));
    }
}

void SparseOperand::add_transposed(LineReader& reader, Range rows, Range columns, const double* y,
                                   Index q, double* z) const {
    const SparseKernels& kernels = active_kernel_set().sparse;
    if (lines_are_rows())
        for (Index i = 0; i < rows.count; ++i)
            kernels.scatter(reader.read(rows.first + i, columns), z + columns.first * q, q,
                            y + i * q);
    else
        for (Index j = columns.first; j < columns.end(); ++j)
            kernels.gather(reader.read(j, rows), y, q, z + j * q);
}

Matrix SparseOperand::finish(std::span<const std::optional<LongSum>> z, Index count,
                             int threads) const {
    Matrix result(columns(), count);
    const Index q = round_up(count, vector_grain), step = ceil_div(elements_per_task, q);
    Buffer<double> total(q);
    add_up(z, {columns() * q, q}, total.data());
    const double work_per_row = work_per_sum * static_cast<double>(q * (std::ssize(z) + 1));
    parallel_ranges(columns(), work_per_row, threads, [&](Range mine) {
        RowTable sums(std::min(step, mine.count), count);
        for_each_slab(mine, step, [&](Range part) {
            add_up(z, {part.first * q, part.count * q}, sums.row(0));
            for (Index j = part.first; j < part.end(); ++j) {
                double* const row = sums.row(j - part.first);
                const double shift = b(j), scale = column_factor(j);
                for (Index k = 0; k < q; ++k) row[k] = times(row[k] - shift * total[k], scale);
            }
            copy({sums.view({0, part.count})}, {result.view().row_range(part.first, part.count)});
        });
    });
    return result;
}

} // namespace prinax
