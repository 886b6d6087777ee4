#include "stats/filling.hpp"

#include "kernels/copy.hpp"
#include "model/model_rows.hpp"

namespace prinax {
namespace {

// A chunk is filled while the copy has left it in the cache.
constexpr Index elements_per_chunk = 1 << 14;
constexpr Index fewest_chunk_rows = 8;

template <class T>
void fill_row(T* values, Index row, Range columns, const Source& source, const GapTest& is_gap,
              const Filling& filling) {
    // Listing the gaps first spares a branch that nothing could predict.
    constexpr Index run = 256;
    Index gaps[run];
    for (Index first = 0; first < columns.count; first += run) {
        Index count = 0;
        for (Index j = first; j < std::min(columns.count, first + run); ++j) {
            gaps[count] = j;
            count += is_gap(values[j]);
        }
        for (const Index j : std::span(gaps, gaps + count))
            if (!source.masked(columns.first + j))
                values[j] = static_cast<T>(filling(row, columns.first + j));
    }
}

} // namespace

// The sums are about each column's first value, so that a constant column's mean is exact.
Filling Filling::of_means(BlockSource& source, const GapTest& is_gap, Index components) {
    const Index p = source.columns();
    Filling filling{Buffer<double>(p, 0.0), Matrix(components, p, 0.0),
                    Matrix(components, source.rows(), 0.0)};
    Buffer<double> sums(p, 0.0), weights(p, 0.0);
    source.for_each_block(Side::columns, [&](const View& x, Range rows) {
        for (Index i = 0; i < x.rows; ++i) {
            const double root = source.roots() ? source.roots()[rows.first + i] : 1;
            for (Index j = 0; j < p && root > 0; ++j) {
                const double value = x(i, j);
                if (is_gap(value) || std::isinf(value) || source.masked(j)) continue;
                if (weights[j] == 0) filling.centre[j] = value;
                sums[j] += root * root * (value - filling.centre[j]);
                weights[j] += root * root;
            }
        }
    });
    for (Index j = 0; j < p; ++j)
        if (weights[j] > 0) filling.centre[j] += sums[j] / weights[j];
    return filling;
}

double Filling::at(const double* row_scores, Index j) const {
    const double* const pattern = patterns.column(j);
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (Index c = 0; c < patterns.rows(); ++c) sum += row_scores[c] * pattern[c];
    return centre[j] + sum;
}

void read_filled(BlockSource& source, const GapTest& is_gap, const Filling& filling, Index row,
                 Index column, const MutableView& buffer) {
    const View x = buffer.columns == source.columns()
                       ? source.block(Side::columns, {row, buffer.rows})
                       : source.block(Side::rows, {column, buffer.columns});
    const int threads = threads_for(32 * static_cast<double>(x.rows * x.columns), source.threads());
    const Index chunk = std::max(fewest_chunk_rows, elements_per_chunk / x.columns);
    all_chunks(x.rows, chunk, threads, [&](Index first, Index count) {
        copy({x.row_range(first, count).transposed()},
             {buffer.row_range(first, count).transposed()});
        for (Index i = first; i < first + count; ++i) {
            const auto fill = [&]<class T>(T) {
                fill_row(reinterpret_cast<T*>(buffer.address(i, 0)), row + i, {column, x.columns},
                         source, is_gap, filling);
            };
            buffer.type == Type::float32 ? fill(float{}) : fill(double{});
        }
        return true;
    });
}

} // namespace prinax
