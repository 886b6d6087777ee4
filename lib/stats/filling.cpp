#include "stats/filling.hpp"

#include "kernels/copy.hpp"
#include "kernels/multiply.hpp"
#include "model/float64_rows.hpp"
#include "model/model_rows.hpp"

namespace prinax {
namespace {

// A chunk is worked on while the copy has left it in the cache.
constexpr Index elements_per_chunk = 1 << 13;
constexpr Index fewest_chunk_rows = 24;
constexpr Index most_chunk_columns = 1024;

// The work on one element costs about this many multiply-adds.
constexpr double element_cost = 32;

// Weighted sums over the values that some rows have, for each column. They are about the column's
// first value, so that a constant column's mean is exact.
struct ColumnSums {
    Buffer<double> first, sums, weights, gap_weights;

    explicit ColumnSums(Index p)
        : first(p, 0.0), sums(p, 0.0), weights(p, 0.0), gap_weights(p, 0.0) {}

    void add(const double* row, double weight, GapTest is_gap) {
#pragma omp simd
        for (Index j = 0; j < sums.size(); ++j) {
            const double value = row[j], present = is_gap(value) ? 0 : weight;
            first[j] = weights[j] > 0 ? first[j] : value;
            sums[j] += times(value - first[j], present);
            weights[j] += present;
            gap_weights[j] += weight - present;
        }
    }

    void add(const ColumnSums& other) {
        for (Index j = 0; j < sums.size(); ++j) {
            if (weights[j] == 0) first[j] = other.first[j];
            sums[j] += other.sums[j] + times(other.first[j] - first[j], other.weights[j]);
            weights[j] += other.weights[j];
            gap_weights[j] += other.gap_weights[j];
        }
    }
};

} // namespace

Filling Filling::of_means(BlockSource& source, const GapTest& is_gap, Index components) {
    const Index p = source.columns(), chunk = std::max<Index>(1, elements_per_chunk / p);
    const int parts =
        threads_for(element_cost * static_cast<double>(source.entries()), source.threads());
    std::vector<ColumnSums> totals;
    totals.reserve(static_cast<std::size_t>(parts));
    for (int part = 0; part < parts; ++part) totals.emplace_back(p);
    source.for_each_block(Side::columns, [&](const View& x, Range rows) {
        parallel_for(parts, parts, [&](Index part, int) {
            const Range own = share(x.rows, part, parts);
            for (Index first = own.first; first < own.end(); first += chunk) {
                const Index count = std::min(chunk, own.end() - first);
                const Float64Rows values(x.row_range(first, count));
                for (Index i = 0; i < count; ++i) {
                    const double root = source.roots() ? source.roots()[rows.first + first + i] : 1;
                    totals.data()[part].add(values[i], root * root, is_gap);
                }
            }
        });
    });
    ColumnSums& all = totals.front();
    for (int part = 1; part < parts; ++part) all.add(totals.data()[part]);

    Filling filling{Buffer<double>(p, 0.0), Buffer<double>(p, 0.0), Matrix(components, p, 0.0),
                    Matrix(components, source.rows(), 0.0)};
    for (Index j = 0; j < p; ++j) {
        // A column that holds Inf keeps a finite fill, so that the fit names the true culprit.
        const double mean = all.first[j] + all.sums[j] / all.weights[j];
        if (source.masked(j) || !std::isfinite(mean)) continue;
        filling.centre[j] = mean;
        filling.stretch[j] = std::sqrt(1 + all.gap_weights[j] / all.weights[j]) - 1;
    }
    return filling;
}

void read_filled(BlockSource& source, const GapTest& is_gap, const Filling& filling, Index row,
                 Index column, const MutableView& buffer) {
    const View x = buffer.columns == source.columns()
                       ? source.block(Side::columns, {row, buffer.rows})
                       : source.block(Side::rows, {column, buffer.columns});
    const Index width = std::min(x.columns, most_chunk_columns),
                across = ceil_div(x.columns, width),
                height = std::max(fewest_chunk_rows, elements_per_chunk / width);
    const int threads =
        threads_for(element_cost * static_cast<double>(x.rows * x.columns), source.threads());
    const GapKernels& kernels = active_kernel_set().gaps;
    parallel_for(ceil_div(x.rows, height) * across, threads, [&](Index task, int) {
        const Index i = task / across * height, rows = std::min(height, x.rows - i),
                    j = task % across * width, columns = std::min(width, x.columns - j);
        const MutableView out = buffer.row_range(i, rows).column_range(j, columns);
        const Float64Rows values(x.row_range(i, rows).column_range(j, columns));
        Matrix low_rank(columns, rows);
        multiply<double>({filling.patterns.view().column_range(column + j, columns).transposed()},
                         filling.scores.view().column_range(row + i, rows), {low_rank.view()}, 1);
        const bool narrow = buffer.type == Type::float32;
        for (Index r = 0; r < rows; ++r)
            kernels.fill(
                values[r], filling.centre.data() + column + j, filling.stretch.data() + column + j,
                columns, is_gap.marks(), low_rank.column(r),
                narrow ? low_rank.column(r) : reinterpret_cast<double*>(out.address(r, 0)));
        if (narrow) copy({low_rank.view()}, {out.transposed()});
    });
}

} // namespace prinax
