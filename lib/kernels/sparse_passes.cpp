#include "kernels/sparse_passes.hpp"

#include <atomic>

#include "kernels/copy.hpp"
#include "kernels/sparse_shares.hpp"

namespace prinax {
namespace {

// A slab's running sums err about as much as one term of a LongSum does for this many rows.
constexpr Index rows_per_term = 256;

Workload projection_workload(const SparseOperand& a, Index q, bool with_cross) {
    const Index width = round_up(q, vector_grain), slab_rows = a.slab_rows(q);
    Workload load = gram_workload(a.rows(), q);
    load.work += a.work(q) * (with_cross ? 2 : 1);
    load.team_bytes += slab_rows * width * bytes_of<double>;
    const Index cross_bytes = with_cross ? 2 * a.columns() * width * bytes_of<double> : 0;
    load.team_bytes += cross_bytes;
    // The promise allows each thread the 16 vectors that a Krylov step's sums take.
    if (width == vector_grain) load.bytes_per_thread += cross_bytes;
    return shared_if_too_large(load,
                               load.work / static_cast<double>(ceil_div(a.rows(), slab_rows)));
}

} // namespace

// The members of a team divide a slab's rows to form Y, and A's columns to add to A'Y.
Projection project(const SparseOperand& a, const Matrix& v, bool with_cross, int threads) {
    const Index q = v.columns(), slab_rows = a.slab_rows(q);
    const double* const weights = a.row_weights();
    const RowTable prepared = a.prepare(v.view(), threads);
    const Workload load = projection_workload(a, q, with_cross);
    const Schedule schedule = schedule_for(load, threads);
    const int members = schedule.members;
    const RowShares columns(a.stored().transposed(), members);

    PerThread<RowTable> slabs(schedule.teams);
    PerThread<GramSum<double>> sums(schedule.teams);
    PerThread<LongSum> crosses(schedule.teams);
    PerThread<LineReader> readers(schedule.threads());
    const auto add_slab = [&](int team, Range rows) {
        const auto each_member = [&](const auto& work) {
            parallel_for(members, members, [&](Index member, int) {
                auto& reader = readers[Index{team} * members + member];
                work(reader ? *reader : reader.emplace(a.reader()), member);
            });
        };
        RowTable& y = *slabs[team];
        each_member([&](LineReader& reader, Index member) {
            const auto [first, count] = share(rows.count, member, members);
            a.multiply(reader, {rows.first + first, count}, prepared, y.row(first));
        });
        sums[team]->add(
            {.view = y.view({0, rows.count}), .weights = weights ? weights + rows.first : nullptr});
        if (!with_cross) return;
        LongSum& z = *crosses[team];
        z.expect(rows.count / rows_per_term + 1, members);
        a.weigh(rows, y, z.partial());
        each_member([&](LineReader& reader, Index member) {
            a.add_transposed(reader, rows, columns[member], y, z.partial());
        });
    };
    for_each_share(a.stored(), {load.work, slab_rows}, schedule, [&](int team, Range rows) {
        if (!slabs[team]) {
            const View y = slabs[team].emplace(slab_rows, q).view({0, slab_rows});
            sums[team].emplace(Operand<double>{.view = y, .weights = weights}, members);
            if (with_cross) crosses[team].emplace((a.columns() + 1) * prepared.width(), members);
        }
        for_each_slab(rows, slab_rows, [&](Range slab) { add_slab(team, slab); });
    });
    return {collect(sums.span(), q, threads),
            with_cross ? a.finish(crosses.span(), q, threads) : Matrix()};
}

bool multiply(const SparseOperand& a, const View& b, const Destination<double>& out, int threads) {
    if (a.rows() == 0) return true;
    const RowTable prepared = a.prepare(b, threads);
    const Index slab_rows = a.slab_rows(b.columns);
    const double work = a.work(b.columns);
    std::atomic<bool> finite = true;
    const auto multiply_share = [&](int, Range mine) {
        RowTable y(std::min(slab_rows, mine.count), b.columns);
        LineReader reader = a.reader();
        for_each_slab(mine, slab_rows, [&](Range rows) {
            a.multiply(reader, rows, prepared, y.row(0));
            if (!copy({y.view({0, rows.count})}, out.row_range(rows.first, rows.count)))
                finite = false;
        });
    };
    for_each_share(a.stored(), {work, slab_rows}, schedule_for({a.rows(), work}, threads),
                   multiply_share);
    return finite;
}

} // namespace prinax
