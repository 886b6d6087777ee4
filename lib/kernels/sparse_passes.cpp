#include "kernels/sparse_passes.hpp"

#include <atomic>

#include "base/progress.hpp"
#include "kernels/copy.hpp"

namespace prinax {
namespace {

// The elements of a dense slab, and of a thread's own sums.
constexpr Index private_elements = Index{1} << 19;

// A few blocks of the dense kernel.
constexpr Index fewest_slab_rows = 384;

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

// The columns of A that a Gram matrix keeps.
struct KeptColumns {
    Index count = 0;
    Buffer<Index> place; // of each column in a slab; those left out share the place `count`
    Matrix map;          // the origin, offset and scale of each, if the map is by column

    KeptColumns(Index columns, const Affine<double>& by_column) : place(columns) {
        const auto kept = [&](Index j) { return !by_column.scale || by_column.scale[j] != 0; };
        for (Index j = 0; j < columns; ++j) count += kept(j);
        map = Matrix(count, 3);
        for (Index j = 0, next = 0; j < columns; ++j) {
            place[j] = kept(j) ? next++ : count;
            if (!by_column.scale || !kept(j)) continue;
            map(place[j], 0) = by_column.origin[j];
            map(place[j], 1) = by_column.offset[j];
            map(place[j], 2) = by_column.scale[j];
        }
    }
};

// Writes some rows of A into a slab, which holds a row to each column.
void spread(LineReader& reader, bool lines_are_rows, Range rows, const KeptColumns& kept,
            Matrix& slab) {
    const Index columns = kept.place.size();
    const auto put = [&](Index i, Index j, double value) { slab(kept.place[j], i) = value; };
    std::fill_n(slab.data(), slab.rows() * rows.count, 0.0);
    if (lines_are_rows)
        for (Index i = 0; i < rows.count; ++i)
            for_each_entry(reader.read(rows.first + i, {0, columns}),
                           [&](Index j, double value) { put(i, j, value); });
    else
        for (Index j = 0; j < columns; ++j)
            for_each_entry(reader.read(j, rows), [&](Index i, double value) { put(i, j, value); });
}

} // namespace

Gram gram(const SparseView& x, const Affine<double>& map, const double* weights, bool transposed,
          int threads) {
    const KeptColumns kept(transposed ? x.rows : x.columns, transposed ? Affine<double>{} : map);
    const Affine<double> by_column{kept.map.column(0), kept.map.column(1), kept.map.column(2)};
    const Index rows = transposed ? x.columns : x.rows, order = kept.count;
    if (order == 0) return {};

    const bool lines_are_rows = x.by_rows != transposed;
    const Index elements = lines_are_rows ? private_elements : x.slab_elements(private_elements);
    const Index most_rows = std::min(rows, std::max(fewest_slab_rows, elements / order));
    const bool split_rows = std::max(order * order, elements) <= private_elements;
    const int teams =
        split_rows ? static_cast<int>(std::min<Index>(threads, ceil_div(rows, most_rows))) : 1;

    const FullColumns none;
    PerThread<GramSum<double>> sums(teams);
    parallel_for(teams, teams, [&](Index team, int) {
        Matrix slab(order + 1, most_rows);
        LineReader reader(x, none);
        auto& sum = sums[team].emplace(
            Operand<double>{held_by_rows(slab, most_rows, order), {}, transposed, weights},
            threads / teams);
        for_each_slab(share(rows, team, teams), most_rows, [&](Range part) {
            Progress::poll();
            spread(reader, lines_are_rows, part, kept, slab);
            sum.add({held_by_rows(slab, part.count, order),
                     transposed ? map.from(part.first) : by_column, transposed,
                     weights && !transposed ? weights + part.first : weights});
        });
    });
    return collect(sums.span(), order, threads);
}

Projection project(const SparseOperand& a, const Matrix& v, bool with_cross, int threads) {
    const Index q = v.columns();
    const double* const weights = a.row_weights();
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
        auto& sum = sums[team].emplace(
            Operand<double>{.view = held_by_rows(y, y.columns(), q), .weights = weights},
            threads / teams);
        auto& cross = crosses[team].emplace(with_cross ? std::ssize(prepared.span()) : 0);
        for_each_slab(share(a.rows(), team, teams), y.columns(), [&](Range part) {
            a.multiply(reader, part, prepared, y);
            sum.add({.view = held_by_rows(y, part.count, q),
                     .weights = weights ? weights + part.first : nullptr});
            if (!with_cross) return;
            cross.expect(part.count / 256 + 1, 1);
            a.add_transposed(reader, part, y, cross.partial());
        });
    });
    Matrix z(prepared.rows(), with_cross ? prepared.columns() : 0);
    add_up(crosses.span(), {0, std::ssize(z.span())}, z.data());
    return {collect(sums.span(), q, threads), with_cross ? a.finish(z, q) : Matrix()};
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
