// How every pass divides its work among threads.
//
// The rows are divided among teams, and each team keeps sums of its own, which are added in team
// order at the end. The members of a team take its rows a step at a time, and meet after each step.
// More teams cost memory and additions; more members cost meetings.
#pragma once

#include "base/parallel.hpp"

namespace prinax {

// The promise of docs/embedding.md is 16 MiB a thread, of which a reader's block may take 2.
constexpr Index scratch_bytes_per_thread = Index{14} << 20;

// Work is counted in float64 multiply-adds of a dense tile, or what takes as long.
struct Workload {
    Index rows;
    double work;
    Index team_bytes = 0; // a team's own sums and scratch
    double step_work = 0; // between two meetings of a team; 0 if only whole rows can be shared out
    Index bytes_per_thread = scratch_bytes_per_thread;
};

struct Schedule {
    int teams = 1;
    int members = 1; // of each team

    int threads() const { return teams * members; }

    // Calls body(team) for each team, where loops on `members` threads find that team's own. As in
    // parallel_for, no result may depend on which threads those are.
    template <class Body>
    void for_each_team(const Body& body) const {
        if (threads() == 1) return body(0);
        run_tasks(teams, teams, members, [&](Index team, int) { body(static_cast<int>(team)); });
    }

    // Calls body(team, its range) for equal shares of some rows.
    template <class Body>
    void for_each_share(Index rows, const Body& body) const {
        for_each_team([&](int team) { body(team, share(rows, team, teams)); });
    }
};

// The fastest schedule on at most `threads` threads. If it has several teams, their memory is
// within bytes_per_thread for each of `threads`. It depends on nothing but the arguments.
Schedule schedule_for(const Workload& workload, int threads);

// Part `part` of [0, size), cut into runs of nearly equal work. work_before(i) is the work of
// [0, i), and must not fall as i rises.
Range share_by_work(Index size, Index part, Index parts, FunctionRef<Index(Index)> work_before);

} // namespace prinax
