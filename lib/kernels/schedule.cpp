#include "kernels/schedule.hpp"

#include <algorithm>
#include <cmath>

namespace prinax {
namespace {

// To touch a byte of a team's memory for the first time, and to add it to the total at the end.
constexpr double work_per_team_byte = 1;

// A meeting takes about a microsecond, and a tenth more for each member that must be invited.
constexpr double work_per_meeting = 2e4;
constexpr double work_per_invitation = 2e3;

// Members read what other cores have packed, and finish each step unevenly.
constexpr double slowdown_in_a_team = 1.05;

// The time of the team with the most rows, in multiply-adds.
double duration(const Workload& load, Schedule schedule) {
    const double work = load.work * static_cast<double>(ceil_div(load.rows, schedule.teams)) /
                        static_cast<double>(load.rows);
    const double with_memory = work + work_per_team_byte * static_cast<double>(load.team_bytes);
    if (schedule.members == 1) return with_memory;
    const double meetings = std::ceil(work / load.step_work);
    return slowdown_in_a_team * with_memory / schedule.members +
           meetings * (work_per_meeting + work_per_invitation * schedule.members);
}

} // namespace

Schedule schedule_for(const Workload& load, int threads) {
    const int busy = threads_for(load.work, threads);
    if (busy == 1 || load.rows == 0) return {};
    const Index affordable = threads * load.bytes_per_thread / std::max<Index>(1, load.team_bytes);
    const Index most_teams = std::clamp<Index>(affordable, 1, load.rows);
    Schedule best;
    for (int members = 1; members <= (load.step_work > 0 ? busy : 1); ++members) {
        const Schedule next{static_cast<int>(std::min<Index>(busy / members, most_teams)), members};
        if (duration(load, next) < duration(load, best)) best = next;
    }
    return best;
}

Range share_by_work(Index size, Index part, Index parts, FunctionRef<Index(Index)> work_before) {
    const auto start = [&](Index i) {
        if (i == parts) return size;
        const Index wanted = share(work_before(size), i, parts).first;
        Index low = 0;
        for (Index high = size; low < high;) {
            const Index middle = low + (high - low) / 2;
            if (work_before(middle) < wanted)
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    };
    return {start(part), start(part + 1) - start(part)};
}

} // namespace prinax
