// The library's loops over threads, without the arithmetic. CI also runs these under
// ThreadSanitizer, which sees any plain access here that the loops fail to order.
#include "base/parallel.hpp"

#include <gtest/gtest.h>
#include <omp.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <chrono>
#include <stdexcept>
#include <thread>

namespace prinax {
namespace {

using namespace std::chrono_literals;

constexpr int team_sizes[] = {1, 2, 3, 8, 67};

bool all_are(const std::vector<int>& counts, int expected) {
    return std::ranges::all_of(counts, [&](int count) { return count == expected; });
}

// Holds each caller until `count` have come, which takes as many threads.
class Meeting {
public:
    explicit Meeting(int count) : absent_(count) {}

    void attend() {
        const auto deadline = std::chrono::steady_clock::now() + 60s; // turns a hang into a failure
        for (--absent_; absent_ > 0; std::this_thread::sleep_for(100us))
            ASSERT_LT(std::chrono::steady_clock::now(), deadline);
    }

private:
    std::atomic<int> absent_;
};

// After a stall the caller works alone for a while. This waits that out, so that the first loop of
// `work` has all its threads.
void with_whole_team(int threads, FunctionRef<void()> work) {
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    for (bool done = false; !done; std::this_thread::sleep_for(1ms)) {
        ASSERT_LT(std::chrono::steady_clock::now(), deadline);
        with_team(threads, [&] {
            done = omp_get_level() > 0;
            if (done) work();
        });
    }
}

TEST(Parallel, RunsEachTaskOnceAndLendsEachWorkerToOneAtATime) {
    for (const int threads : team_sizes)
        for (const Index tasks : {0, 1, 2, 5, 67, 1000}) {
            std::vector<int> runs(tasks);
            std::vector<std::atomic<bool>> busy(threads);
            parallel_for(tasks, threads, [&](Index task, int worker) {
                EXPECT_FALSE(busy.at(worker).exchange(true));
                ++runs.at(task);
                std::this_thread::yield();
                busy[worker] = false;
            });
            EXPECT_TRUE(all_are(runs, 1)) << tasks << " tasks on " << threads;
        }
}

// The pauses are long enough for the workers to fall asleep.
TEST(Parallel, EachLoopOfARegionSeesWhatTheLastOneWrote) {
    constexpr int loops = 500, tasks = 16;
    for (const int threads : team_sizes) {
        std::vector<int> counts(tasks);
        with_team(threads, [&] {
            for (int loop = 0; loop < loops; ++loop) {
                if (loop % 100 == 0) std::this_thread::sleep_for(2ms);
                parallel_for(tasks, 1 + loop % threads,
                             [&](Index task, int) { ++counts[(task + loop) % tasks]; });
            }
        });
        EXPECT_TRUE(all_are(counts, loops)) << threads;
    }
}

TEST(Parallel, TeamsAndTheirMembersAllWorkAtOnce) {
    constexpr int teams = 3, members = 4;
    Meeting leaders(teams), everyone(teams * members);
    with_whole_team(teams * members, [&] {
        run_tasks(teams, teams, members, [&](Index, int) {
            leaders.attend();
            parallel_for(members, members, [&](Index, int) { everyone.attend(); });
        });
    });
}

TEST(Parallel, NestedLoopsRunEveryTaskInOneRegionHoweverManyThreadsTheyAskFor) {
    constexpr Index tasks = 7;
    for (const int teams : {1, 2, 5})
        for (const int members : {1, 2, 3}) {
            std::vector<int> runs(tasks * tasks * tasks);
            run_tasks(tasks, teams, members, [&](Index i, int) {
                run_tasks(tasks, 2, 2, [&](Index j, int) {
                    parallel_for(tasks, 8, [&](Index k, int) {
                        EXPECT_LE(omp_get_level(), 1);
                        ++runs[(i * tasks + j) * tasks + k];
                    });
                });
            });
            EXPECT_TRUE(all_are(runs, 1)) << teams << " teams of " << members;
        }
}

TEST(Parallel, RunsEveryTaskWhenOpenMPGrantsOneThread) {
    const int levels = omp_get_max_active_levels();
    omp_set_max_active_levels(0);
    EXPECT_EQ(available_threads(4), 1);
    std::vector<int> runs(20);
    run_tasks(20, 4, 2, [&](Index task, int) { ++runs[task]; });
    omp_set_max_active_levels(levels);
    EXPECT_TRUE(all_are(runs, 1));
}

TEST(Parallel, AnyThreadsExceptionArrivesOnceTheOtherTasksHaveEnded) {
    constexpr int threads = 4;
    for (int thrower = 0; thrower < threads; ++thrower) {
        Meeting meeting(threads);
        std::vector<int> ended(threads);
        const auto task = [&](Index, int worker) {
            meeting.attend();
            if (worker != thrower) std::this_thread::sleep_for(2ms);
            ended[worker] = 1;
            if (worker == thrower) throw std::range_error("from a task");
        };
        with_whole_team(threads, [&] {
            EXPECT_THROW(parallel_for(threads, threads, task), std::range_error);
            EXPECT_TRUE(all_are(ended, 1));
            parallel_for(threads, threads, [&](Index i, int) { ++ended[i]; });
        });
        EXPECT_TRUE(all_are(ended, 2));
    }
}

TEST(Parallel, AnExceptionLeavesNestedLoopsAndDropsTheTasksNotYetBegun) {
    constexpr int teams = 3, members = 2;
    std::atomic<int> begun = 0;
    const auto inner = [&](Index, int) {
        ++begun;
        throw std::range_error("from a task");
    };
    const auto outer = [&](Index, int) { parallel_for(1000, members, inner); };
    EXPECT_THROW(run_tasks(1000, teams, members, outer), std::range_error);
    EXPECT_LE(begun, teams * members);

    Meeting meeting(8); // the next region is whole
    with_whole_team(8, [&] { parallel_for(8, 8, [&](Index, int) { meeting.attend(); }); });
}

TEST(Parallel, AWorkersUnderflowRaisesTheCallersFlag) {
    for (const double factor : {1e-300, 0.5}) {
        Meeting meeting(2);
        with_whole_team(2, [&] {
            std::feclearexcept(FE_UNDERFLOW);
            parallel_for(2, 2, [&](Index, int worker) {
                meeting.attend();
                volatile double value = factor;
                if (worker == 1) value = value * value;
            });
            EXPECT_EQ(std::fetestexcept(FE_UNDERFLOW) != 0, factor < 0.5);
        });
    }
}

TEST(Parallel, SharesTileTheRangeEvenlyAtMultiplesOfTheGrain) {
    for (const Index size : {0, 1, 7, 8, 9, 100})
        for (const Index parts : {1, 3, 20})
            for (const Index grain : {1, 8}) {
                Index end = 0;
                for (Index part = 0; part < parts; ++part) {
                    const Range range = share(size, part, parts, grain);
                    EXPECT_EQ(range.first, end);
                    EXPECT_LE(range.count, size / parts + grain);
                    end = range.end();
                    EXPECT_TRUE(end % grain == 0 || end == size);
                }
                EXPECT_EQ(end, size);
            }
}

} // namespace
} // namespace prinax
