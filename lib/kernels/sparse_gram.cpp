// The sparse gram() of sparse_passes.hpp.
#include "kernels/pair_gram.hpp"
#include "kernels/sparse_passes.hpp"
#include "kernels/sparse_shares.hpp"

namespace prinax {
namespace {

// A dense slab has about this many elements, and at least a few blocks of the dense kernel.
constexpr Index elements_per_slab = Index{1} << 18;
constexpr Index fewest_slab_rows = 384;

// The columns of A that a Gram matrix keeps.
struct KeptColumns {
    Index count = 0;
    Buffer<Index> place; // of each column in the result; those left out share the place `count`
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

// Writes some rows of A into a slab, from its row `at` on.
void spread(LineReader& reader, bool lines_are_rows, Range rows, const KeptColumns& kept,
            RowTable& slab, Index at) {
    const Index columns = kept.place.size();
    const auto put = [&](Index i, Index j, double value) {
        slab.row(at + i)[kept.place[j]] = value;
    };
    std::fill_n(slab.row(at), slab.width() * rows.count, 0.0);
    if (lines_are_rows)
        for (Index i = 0; i < rows.count; ++i)
            for_each_entry(reader.read(rows.first + i, {0, columns}),
                           [&](Index j, double value) { put(i, j, value); });
    else
        for (Index j = 0; j < columns; ++j)
            for_each_entry(reader.read(j, rows), [&](Index i, double value) { put(i, j, value); });
}

double spread_work(const SparseView& a, Index order) {
    return gram_workload(a.rows, order).work +
           work_per_sum * static_cast<double>(a.rows) * static_cast<double>(order) +
           work_per_entry * static_cast<double>(a.entries());
}

// As if every row of A had the same number of entries, which is the least it can be.
double least_pair_work(const SparseView& a, Index order) {
    const auto entries = static_cast<double>(a.entries() + a.rows);
    return pair_work(
        entries, entries * entries / static_cast<double>(std::max<Index>(1, 2 * a.rows)), order);
}

// Spreads a slab at a time into a dense array, for the dense kernel.
Gram spread_gram(const SparseView& x, const Affine<double>& map, const double* weights,
                 bool transposed, const KeptColumns& kept, int threads) {
    const SparseView a = transposed ? x.transposed() : x;
    const Affine<double> by_column{kept.map.column(0), kept.map.column(1), kept.map.column(2)};
    const Index order = kept.count;
    const Index elements = a.by_rows ? elements_per_slab : a.slab_elements(elements_per_slab);
    const Index slab_rows = std::min(a.rows, std::max(fewest_slab_rows, elements / order));
    Workload load = gram_workload(a.rows, order);
    load.work = spread_work(a, order);
    load.team_bytes += slab_rows * order * bytes_of<double>;
    const Schedule schedule = schedule_for(load, threads);
    const int members = schedule.members;

    const FullColumns none;
    PerThread<LineReader> readers(schedule.threads());
    PerThread<RowTable> slabs(schedule.teams);
    PerThread<GramSum<double>> sums(schedule.teams);
    const auto dense = [&](int team, Range rows) {
        return Operand<double>{slabs[team]->view({0, rows.count}).column_range(0, order),
                               transposed ? map.from(rows.first) : by_column, transposed,
                               weights && !transposed ? weights + rows.first : weights};
    };
    const auto add_share = [&](int team, Range mine) {
        if (!slabs[team]) {
            slabs[team].emplace(slab_rows, order + 1);
            sums[team].emplace(dense(team, {0, slab_rows}), members);
        }
        for_each_slab(mine, slab_rows, [&](Range rows) {
            parallel_for(members, members, [&](Index member, int) {
                auto& reader = readers[Index{team} * members + member];
                const auto [first, count] = share(rows.count, member, members);
                spread(reader ? *reader : reader.emplace(x, none), a.by_rows,
                       {rows.first + first, count}, kept, *slabs[team], first);
            });
            sums[team]->add(dense(team, rows));
        });
    };
    const auto row_cost = static_cast<Index>(gram_workload(1, order).work / work_per_entry) + 1;
    for_each_share(a, {load.work, slab_rows, row_cost}, schedule, add_share);
    return collect(sums.span(), order, threads);
}

} // namespace

double sparse_gram_work(const SparseView& x, bool transposed, Index order) {
    const SparseView a = transposed ? x.transposed() : x;
    return std::min(spread_work(a, order), least_pair_work(a, order));
}

Gram gram(const SparseView& x, const Affine<double>& map, const double* weights, bool transposed,
          int threads) {
    const SparseView a = transposed ? x.transposed() : x;
    const KeptColumns kept(a.columns, transposed ? Affine<double>{} : map);
    if (kept.count == 0) return {};
    if (const double limit = spread_work(a, kept.count); least_pair_work(a, kept.count) < limit) {
        const PairGram pairs(x, map, weights, transposed, kept.place.span(), kept.count, threads);
        if (pairs.work() < limit) return pairs.sum();
    }
    return spread_gram(x, map, weights, transposed, kept, threads);
}

} // namespace prinax
