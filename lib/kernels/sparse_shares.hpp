// Dividing a sparse matrix among threads by its entries, which may lie very unevenly.
#pragma once

#include "base/buffer.hpp"
#include "kernels/line_reader.hpp"
#include "kernels/schedule.hpp"

namespace prinax {

// Reading an entry, and updating a cache line with it, costs about this many multiply-adds.
constexpr double work_per_entry = 32;

// x's rows, cut into runs with nearly equal numbers of entries. If its lines are its columns, the
// cuts are estimated from a fixed sample of the entries. A row itself counts as `row_cost` entries.
class RowShares {
public:
    RowShares(const SparseView& x, Index parts, Index row_cost = 1);
    Range operator[](Index part) const;

private:
    SparseView x_;
    Index parts_;
    Index row_cost_;
    Buffer<Index> sampled_rows_; // rising
};

struct SparseWalk {
    double work;
    Index least_rows = 1; // that a team should get at a time
    Index row_cost = 1;
    bool whole_pass = true; // and so can say how far the pass has got
};

// Calls visit(team, rows) until each row of x has been in one call, and each team in at least one.
// Long work is done in rounds, between which the caller may cancel it.
void for_each_share(const SparseView& x, SparseWalk walk, Schedule schedule,
                    FunctionRef<void(int team, Range rows)> visit);

// Calls visit(slab) for equal slabs of a range.
template <class Visitor>
void for_each_slab(Range rows, Index most_rows, const Visitor& visit) {
    const Index slabs = ceil_div(rows.count, most_rows);
    for (Index slab = 0; slab < slabs; ++slab) {
        const auto [first, count] = share(rows.count, slab, slabs);
        visit(Range{rows.first + first, count});
    }
}

// Members divide a sparse line badly, since each must find its own stretch of it. So they share
// steps of this much work only if a thread cannot afford sums of its own.
inline Workload shared_if_too_large(Workload load, double step_work) {
    load.step_work = load.team_bytes > load.bytes_per_thread ? step_work : 0;
    return load;
}

// Calls visit(row, column, value) for each stored element of some lines, within a range of each.
template <class Visitor>
void for_each_element(const SparseView& x, Range lines, Range within, const Visitor& visit) {
    const FullColumns none;
    LineReader reader(x, none);
    for (Index line = lines.first; line < lines.end(); ++line)
        for_each_entry(reader.read(line, within), [&](Index index, double value) {
            x.by_rows ? visit(line, within.first + index, value)
                      : visit(within.first + index, line, value);
        });
}

// Calls add(totals[column], row, column, value) for each stored element. The totals start with
// nothing added, and a.merge(b) adds to a what was added to b.
template <class Total, class Add>
void add_by_column(const SparseView& x, Buffer<Total>& totals, int threads, const Add& add) {
    const double work = work_per_entry * static_cast<double>(x.entries() + x.lines());
    const SparseWalk walk{.work = work, .whole_pass = false};
    const auto add_to = [&](Total* sums, Range lines, Range within) {
        for_each_element(x, lines, within,
                         [&](Index i, Index j, double value) { add(sums[j], i, j, value); });
    };
    if (!x.by_rows)
        return for_each_share(x.transposed(), walk, schedule_for({x.columns, work}, threads),
                              [&](int, Range lines) { add_to(totals.data(), lines, {0, x.rows}); });

    const Schedule schedule = schedule_for(
        shared_if_too_large({x.rows, work, x.columns * bytes_of<Total>}, work), threads);
    const RowShares columns(x.transposed(), schedule.members);
    PerThread<Buffer<Total>> own(schedule.teams);
    for_each_share(x, walk, schedule, [&](int team, Range lines) {
        if (schedule.teams > 1 && !own[team]) own[team] = totals.copy();
        parallel_for(schedule.members, schedule.members, [&](Index member, int) {
            add_to(own[team] ? own[team]->data() : totals.data(), lines, columns[member]);
        });
    });
    if (schedule.teams == 1) return;
    parallel_ranges(x.columns, work_per_entry * schedule.teams, threads, [&](Range mine) {
        for (const auto& part : own.span())
            for (Index j = mine.first; j < mine.end(); ++j) totals[j].merge((*part)[j]);
    });
}

} // namespace prinax
