#include "kernels/schedule.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "kernels/projection.hpp"

namespace tests {
namespace {

using prinax::Index;
using prinax::Schedule;
using prinax::Workload;

// The passes of large fits: tall, square and wide, with small sums and with large ones.
std::vector<Workload> large_workloads() {
    std::vector<Workload> loads;
    for (const auto& [rows, order] : {std::pair<Index, Index>{3000000, 12},
                                      {1000000, 100},
                                      {60000, 784},
                                      {90000, 1000},
                                      {1500000, 700},
                                      {20000, 4096},
                                      {3000, 3000}}) {
        loads.push_back(prinax::gram_workload(rows, order));
        for (const Index q : {order / 4, order})
            for (const bool with_cross : {false, true})
                loads.push_back(prinax::projection_workload(rows, order, q, with_cross));
    }
    return loads;
}

template <class Check>
void for_every_schedule(const Check& check) {
    for (const Workload& load : large_workloads())
        for (int threads = 1; threads <= 256; ++threads) {
            const Schedule schedule = prinax::schedule_for(load, threads);
            ASSERT_TRUE(check(load, threads, schedule))
                << load.rows << " rows, with sums of " << load.team_bytes << " bytes, on "
                << threads << " threads: " << schedule.teams << " teams of " << schedule.members;
        }
}

TEST(Schedule, LeavesFewThreadsIdle) {
    for_every_schedule([](const Workload&, int threads, Schedule schedule) {
        return schedule.threads() <= threads && schedule.threads() >= 0.85 * threads;
    });
}

TEST(Schedule, GivesTeamsEqualRows) {
    for_every_schedule([](const Workload& load, int, Schedule schedule) {
        const Index most = prinax::share(load.rows, 0, schedule.teams).count;
        return 100 * most * schedule.teams <= 105 * load.rows;
    });
}

// One team's sums are the result itself, which the promise counts apart.
TEST(Schedule, KeepsTheMemoryPromise) {
    for_every_schedule([](const Workload& load, int threads, Schedule schedule) {
        return schedule.teams == 1 || schedule.teams * load.team_bytes <= Index{threads} << 24;
    });
}

// 2e5 multiply-adds take about ten microseconds, and a meeting about one.
TEST(Schedule, GivesEachMemberMuchWorkBetweenMeetings) {
    for_every_schedule([](const Workload& load, int, Schedule schedule) {
        return schedule.members == 1 || load.step_work / schedule.members >= 2e5;
    });
}

TEST(Schedule, FormsSeveralTeamsOfSeveralWhenSumsAreLargeAndThreadsMany) {
    const Schedule schedule = prinax::schedule_for(prinax::gram_workload(90000, 1500), 128);
    EXPECT_GT(schedule.teams, 1);
    EXPECT_GT(schedule.members, 1);
}

TEST(Schedule, WakesNoThreadForLittleWork) {
    EXPECT_EQ(prinax::schedule_for(prinax::gram_workload(300, 10), 64).threads(), 1);
    EXPECT_EQ(prinax::schedule_for(prinax::gram_workload(0, 5000), 64).threads(), 1);
}

TEST(Schedule, FormsNoMoreTeamsThanMemoryAllowsWhenStepsCannotBeShared) {
    const Schedule schedule = prinax::schedule_for(
        {.rows = 1000, .work = 1e12, .team_bytes = 4 * prinax::scratch_bytes_per_thread}, 40);
    EXPECT_EQ(schedule.teams, 10);
    EXPECT_EQ(schedule.members, 1);
}

// Item i costs i, and the last ten cost nothing.
TEST(Schedule, SharesUnevenItemsByTheirWork) {
    constexpr Index size = 5010, costly = 5000;
    const auto work_before = [&](Index i) {
        const Index count = std::min(i, costly);
        return count * (count - 1) / 2;
    };
    for (Index parts = 1; parts <= 256; ++parts) {
        Index next = 0;
        for (Index part = 0; part < parts; ++part) {
            const prinax::Range range = prinax::share_by_work(size, part, parts, work_before);
            ASSERT_EQ(range.first, next);
            next = range.end();
            ASSERT_LE(work_before(next) - work_before(range.first),
                      work_before(size) / parts + costly);
        }
        ASSERT_EQ(next, size);
    }
}

} // namespace
} // namespace tests
