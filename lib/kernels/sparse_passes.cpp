#include "kernels/sparse_passes.hpp"

#include <atomic>

#include "kernels/copy.hpp"

namespace prinax {
namespace {

// The elements of a dense slab, and of a thread's own sums.
constexpr Index private_elements = Index{1} << 19;

// Calls visit(slab) for equal slabs of a range.
template <class Visitor>
void for_each_slab(Range rows, Index most_rows, const Visitor& visit) {
    const Index slabs = ceil_div(rows.count, most_rows);
    for (Index slab = 0; slab < slabs; ++slab) {
        const auto [first, count] = share(rows.count, slab, slabs);
        visit(Range{rows.first + first, count});
    }
}

// The first rows and columns of a matrix that is held a row to each column.
View held_by_rows(const Matrix& y, Index rows, Index columns) {
    return y.view().transposed().row_range(0, rows).column_range(0, columns);
}

} // namespace

Gram gram(const SparseView& x, const Affine<double>& map, bool transposed, int threads) {
    const Index rows = transposed ? x.columns : x.rows, columns = transposed ? x.rows : x.columns;
    // Where each column of A goes in a slab. Those left out share a spare place at the end.
    const auto kept = [&](Index j) { return transposed || map.scale[j] != 0; };
    Index order = 0;
    for (Index j = 0; j < columns; ++j) order += kept(j);
    if (order == 0) return {};
    Buffer<Index> place(columns);
    Matrix kept_map(order, 3);
    for (Index j = 0, next = 0; j < columns; ++j) {
        place[j] = kept(j) ? next++ : order;
        if (transposed || !kept(j)) continue;
        kept_map(place[j], 0) = map.origin[j];
        kept_map(place[j], 1) = map.offset[j];
        kept_map(place[j], 2) = map.scale[j];
    }
    const Affine<double> by_column{kept_map.column(0), kept_map.column(1), kept_map.column(2)};

    const bool lines_are_rows = x.by_rows != transposed;
    const Index most_rows =
        std::min(rows, std::max<Index>(384, (lines_are_rows ? private_elements
                                                            : x.slab_elements(private_elements)) /
                                                order));
    const FullColumns none;

    const int teams = order * order <= private_elements && (lines_are_rows || x.canonical)
                          ? static_cast<int>(std::min<Index>(threads, ceil_div(rows, most_rows)))
                          : 1;

    PerThread<GramSum<double>> sums(teams);
    parallel_for(teams, teams, [&](Index team, int) {
        Matrix slab(order + 1, most_rows);
        LineReader reader(x, none);
        auto& sum = sums[team].emplace(Operand<double>{held_by_rows(slab, most_rows, order)},
                                       threads / teams);
        for_each_slab(share(rows, team, teams), most_rows, [&](Range part) {
            std::fill_n(slab.data(), slab.rows() * part.count, 0.0);
            if (lines_are_rows)
                for (Index i = 0; i < part.count; ++i)
                    for_each_entry(reader.read(part.first + i, {0, columns}),
                                   [&](Index j, double value) { slab(place[j], i) = value; });
            else
                for (Index j = 0; j < columns; ++j)
                    for_each_entry(reader.read(j, part),
                                   [&](Index i, double value) { slab(place[j], i) = value; });
            sum.add({held_by_rows(slab, part.count, order),
                     transposed ? map.from(part.first) : by_column, transposed});
        });
    });
    return collect(sums.span(), order, threads);
}

Projection project(const SparseOperand& a, const Matrix& v, bool with_cross, int threads) {
    const Index q = v.columns();
    const Matrix prepared = a.prepare(v.view());
    threads = a.threads_for(q, threads);
    // A narrow cross product counts as a few vectors, however long it is.
    const bool small_sums = q * q <= private_elements && (!with_cross || q <= 2 * vector_grain ||
                                                          q * a.columns() <= private_elements);
    const int teams = small_sums ? static_cast<int>(std::min<Index>(threads, a.rows())) : 1;

    PerThread<GramSum<double>> sums(teams);
    PerThread<LongSum> crosses(teams);
    parallel_for(teams, teams, [&](Index team, int) {
        Matrix y(prepared.rows(), a.slab_rows(q));
        LineReader reader = a.reader();
        auto& sum =
            sums[team].emplace(Operand<double>{held_by_rows(y, y.columns(), q)}, threads / teams);
        auto& cross = crosses[team].emplace(with_cross ? std::ssize(prepared.span()) : 0);
        for_each_slab(share(a.rows(), team, teams), y.columns(), [&](Range part) {
            a.multiply(reader, part, prepared, y);
            sum.add({held_by_rows(y, part.count, q)});
            if (!with_cross) return;
            cross.expect(part.count / 256 + 1, 1);
            a.add_transposed(reader, part, y, cross.partial());
        });
    });
    return {collect(sums.span(), q, threads),
            with_cross ? a.finish(collect(crosses.span(), prepared.rows(), prepared.columns()), q)
                       : Matrix()};
}

bool multiply(const SparseOperand& a, const View& b, const Destination<double>& out, int threads) {
    if (a.rows() == 0) return true;
    const Matrix prepared = a.prepare(b);
    const int parts = a.threads_for(b.columns, threads);
    std::atomic<bool> finite = true;
    parallel_for(parts, parts, [&](Index part, int) {
        Matrix y(prepared.rows(), a.slab_rows(b.columns));
        LineReader reader = a.reader();
        for_each_slab(share(a.rows(), part, parts), y.columns(), [&](Range rows) {
            a.multiply(reader, rows, prepared, y);
            if (!copy({held_by_rows(y, rows.count, b.columns)},
                      out.row_range(rows.first, rows.count)))
                finite = false;
        });
    });
    return finite;
}

} // namespace prinax
