// The leader's choice to work alone, on a made-up clock.
#include "base/backoff.hpp"

#include <gtest/gtest.h>

namespace prinax {
namespace {

using namespace std::chrono_literals;
using Duration = Backoff::Clock::duration;

// A leader that runs loops of 100 microseconds, and adds up where its time goes.
struct Leader {
    static constexpr Duration loop = 100us;
    Backoff backoff;
    Backoff::Clock::time_point now{1h};
    Duration alone{}, waited{};

    // Works for `together` with the team, waits for it once, and then sees out any spell alone.
    void stall_after(Duration together, Duration wait) {
        now += together + wait;
        waited += wait;
        backoff.note_loop(now, loop, wait);
        for (; backoff.alone_at(now); now += loop) alone += loop;
    }
};

TEST(Backoff, OneLongWaitCostsLittleMoreThanItself) {
    for (const Duration wait : {200ms, 5000ms}) {
        Leader leader;
        leader.stall_after(0s, wait);
        EXPECT_LT(leader.alone, wait / 4);
    }
}

TEST(Backoff, LongWaitsFarApartDoNotAddUp) {
    Leader leader;
    for (int stall = 0; stall < 20; ++stall) leader.stall_after(1s, 200ms);
    EXPECT_LT(leader.alone, leader.waited / 4);
}

TEST(Backoff, WaitsThatKeepComingTakeAFractionOfTheTime) {
    for (const Duration wait : {2ms, 4ms, 12ms, 100ms})
        for (const Duration together : {Duration{}, wait}) {
            Leader leader;
            for (int stall = 0; stall < 20; ++stall) leader.stall_after(together, wait);
            EXPECT_GT(leader.alone, 6 * leader.waited);
            EXPECT_LE(leader.alone, 8 * leader.waited);
        }
}

TEST(Backoff, AWaitInProportionToTheWorkIsNoStall) {
    Backoff backoff;
    const Backoff::Clock::time_point now{1h};
    backoff.note_loop(now, 100ms, 300ms);
    EXPECT_FALSE(backoff.alone_at(now));
}

TEST(Backoff, RegionsStallOnlyOnceTheirWaitsAddUp) {
    Backoff backoff;
    const Backoff::Clock::time_point now{1h};
    backoff.note_region(now, 1ms, 6ms);
    EXPECT_FALSE(backoff.alone_at(now));
    backoff.note_region(now + 7ms, 1ms, 6ms);
    EXPECT_TRUE(backoff.alone_at(now + 7ms));
}

} // namespace
} // namespace prinax
