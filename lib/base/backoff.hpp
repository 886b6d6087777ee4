// When the leader of a team works alone, because its workers keep losing their cores.
#pragma once

#include <algorithm>
#include <chrono>

namespace prinax {

class Backoff {
public:
    using Clock = std::chrono::steady_clock;

    bool alone_at(Clock::time_point now) const { return now < alone_until_; }

    // A loop has just ended. The leader worked in it, and then waited for the others.
    void note_loop(Clock::time_point now, Clock::duration work, Clock::duration wait) {
        if (wait > least_stall + 4 * work) note_stall(now, wait);
    }

    // OpenMP opens and closes a region only when all its threads have a core. One such wait proves
    // nothing, since new threads start slowly. So these are added up, less half of the work.
    void note_region(Clock::time_point now, Clock::duration work, Clock::duration wait) {
        if (wait < least_stall) wait = {};
        waited_ = std::max(waited_ + wait - work / 2, Clock::duration{});
        if (waited_ <= tolerated_waiting) return;
        waited_ = tolerated_waiting;
        note_stall(now, wait);
    }

private:
    using Milliseconds = std::chrono::milliseconds;
    static constexpr Milliseconds least_stall{1}, tolerated_waiting{10}, first_spell{32};

    // A spell alone of 8 times the wait keeps such waits to a fraction of the time. But one long
    // wait may be only a slow page fault. So spells start short, and grow while the team stalls
    // again almost as soon as it is back.
    void note_stall(Clock::time_point now, Clock::duration wait) {
        const bool again = now - wait < alone_until_ + 2 * wait;
        const Clock::duration limit = again ? 4 * spell_ : Clock::duration{};
        spell_ = std::min(8 * wait, std::max<Clock::duration>(limit, first_spell));
        alone_until_ = std::max(alone_until_, now + spell_);
    }

    Clock::time_point alone_until_;
    Clock::duration spell_{};
    Clock::duration waited_{};
};

} // namespace prinax
