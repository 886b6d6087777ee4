#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <thread>
#include <utility>

#include "base/backoff.hpp"
#include "base/float_environment.hpp"
#include "base/openmp.hpp"
#include "base/system.hpp"

namespace prinax {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::microseconds;

// About 15 microseconds of work: less is not worth a thread.
constexpr double multiply_adds_per_thread = 3e5;

// A waiting thread stays awake this long, which is a few times what it costs to wake one.
constexpr microseconds longest_spin{300};

thread_local Crew crew;
thread_local Backoff backoff; // for when this thread leads

void relax() {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

struct Loop {
    Task run;
    Index tasks;
    int members;
    std::atomic<Index> next; // the first task that is nobody's yet
    std::atomic<bool> underflowed = false;
    std::atomic<bool> failed = false;
    std::exception_ptr failure = nullptr;

    // Runs `task`, and then any that are left.
    void work(Index task, int team) noexcept {
        for (; task < tasks && !failed; task = next < tasks ? next++ : tasks) {
            try {
                run(task, team);
            } catch (...) {
                if (!failed.exchange(true)) failure = std::current_exception();
            }
        }
    }
};

} // namespace

// How a leader and one worker meet. The leader moves the state from idle to invited. Then either
// the worker moves it to working and later to idle, or the leader takes the invitation back.
struct alignas(2 * cache_line) Mailbox {
    enum State : int { idle, invited, working, dismissed };

    std::atomic<int> state = idle;
    Loop* loop = nullptr;
    int team = 0;

    void set(State to) {
        state = to;
        os::wake_sleepers(state);
    }

    bool claim(State to) {
        int expected = invited;
        return state.compare_exchange_strong(expected, to);
    }

    // Waits for the state to change. An idle worker lets other threads have its core meanwhile.
    void wait_while(State now) const {
        constexpr int spins_per_look = 128;
        for (Clock::time_point start{};;) {
            for (int spin = 0; spin < spins_per_look; ++spin, relax())
                if (state.load(std::memory_order_acquire) != now) return;
            if (start == Clock::time_point{}) start = Clock::now();
            if (Clock::now() - start > longest_spin) return os::sleep_while(state, now);
            if (now == idle) std::this_thread::yield();
        }
    }

    void serve() {
        for (wait_while(idle); state != dismissed; wait_while(idle)) {
            if (!claim(working)) continue;
            crew = {this, loop->members};
            if (underflows([&] { loop->work(team, team); })) loop->underflowed = true;
            set(idle);
        }
        crew = {};
    }
};

// A forked child has none of its parent's threads, and some runtimes would wait for them for ever.
int available_threads(int limit) {
    if (limit == 1 || os::is_forked_child() ||
        omp_get_active_level() >= omp_get_max_active_levels())
        return 1;
    return limit > 0 ? limit : omp_get_max_threads();
}

void keep_team_size(int threads) { crew.region_size = threads; }

int threads_for(double multiply_adds, int threads) {
    return static_cast<int>(
        std::clamp<double>(multiply_adds / multiply_adds_per_thread, 1, threads));
}

Range share(Index size, Index part, Index parts, Index grain) {
    const Index grains = ceil_div(size, grain);
    const auto start = [&](Index i) {
        return std::min(size, (grains / parts * i + std::min(i, grains % parts)) * grain);
    };
    return {start(part), start(part + 1) - start(part)};
}

void with_team(int threads, FunctionRef<void()> work) {
    if (threads == 1 || crew.mailboxes) return work();
    const Clock::time_point start = Clock::now();
    if (backoff.alone_at(start)) return work();
    Clock::duration worked{};
    const Crew outer = crew;
    const int size = std::max(threads, outer.region_size);
    std::vector<Mailbox> mailboxes(static_cast<std::size_t>(size));
    std::exception_ptr failure;
#pragma omp parallel num_threads(size)
    if (const int number = omp_get_thread_num(); number > 0) {
        const DefaultFloatEnvironment environment;
        mailboxes[static_cast<std::size_t>(number)].serve();
    } else {
        crew = {mailboxes.data(), omp_get_num_threads()};
        const Clock::time_point opened = Clock::now();
        try {
            work();
        } catch (...) {
            failure = std::current_exception();
        }
        worked = Clock::now() - opened;
        for (Mailbox& mailbox : mailboxes) mailbox.set(Mailbox::dismissed);
    }
    crew = outer;
    const Clock::time_point end = Clock::now();
    backoff.note_region(end, worked, end - start - worked);
    if (failure) std::rethrow_exception(failure);
}

void run_tasks(Index tasks, int teams, int members, Task run) {
    // A long loop outlasts the time alone, and its other tasks are then shared as usual.
    Index first = 0;
    for (; backoff.alone_at(Clock::now()); ++first) {
        if (first == tasks) return;
        run(first, 0);
    }
    tasks -= first;
    if (tasks == 0) return;
    const auto rest = [&](Index task, int team) { run(first + task, team); };
    with_team(teams * members, [&] {
        const Crew whole = crew;
        const Clock::time_point start = Clock::now();
        members = std::min(members, whole.size);
        teams = static_cast<int>(std::min<Index>({tasks, teams, whole.size / members}));
        const auto mailbox = [&](Index team) -> Mailbox& {
            return whole.mailboxes[team * members];
        };

        Loop loop{rest, tasks, members, teams};
        for (int team = 1; team < teams; ++team) {
            mailbox(team).loop = &loop;
            mailbox(team).team = team;
            mailbox(team).set(Mailbox::invited);
        }
        crew.size = members;
        loop.work(0, 0);
        for (int team = 1; team < teams; ++team)
            if (mailbox(team).claim(Mailbox::idle)) loop.work(team, 0);
        crew = whole;

        const Clock::time_point done = Clock::now();
        for (int team = 1; team < teams; ++team) mailbox(team).wait_while(Mailbox::working);
        if (const Clock::time_point end = Clock::now(); teams > 1)
            backoff.note_loop(end, done - start, end - done);

        if (loop.underflowed) std::feraiseexcept(FE_UNDERFLOW);
        if (loop.failure) std::rethrow_exception(loop.failure);
    });
}

LeaveCrew::LeaveCrew() noexcept : left_(std::exchange(crew, {})) {}

LeaveCrew::~LeaveCrew() { crew = left_; }

} // namespace prinax
