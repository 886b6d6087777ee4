// Threads: the library's one use of OpenMP.
//
// OpenMP only lends the threads. Within its region the calling thread runs the algorithm, and
// invites the others to each loop. It does the share of any that has not answered in time, so a
// thread without a core holds nobody up.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "base/index.hpp"

namespace prinax {

// The threads that a call can have here: `limit`, or OpenMP's default if it is 0. It is 1 inside a
// host's parallel region that allows no nesting, and in a forked child.
int available_threads(int limit);

// From now on, each region that this thread opens has at least this size, however little work it
// holds. libgomp would otherwise end the spare threads, and start new ones for the next region.
void keep_team_size(int threads);

// As many of `threads` as this many multiply-adds keep busy for longer than it takes to wake them.
int threads_for(double multiply_adds, int threads);

// Part `part` of [0, size) cut into `parts` nearly equal runs, at multiples of `grain`.
struct Range {
    Index first;
    Index count;

    Index end() const { return first + count; }
};
Range share(Index size, Index part, Index parts, Index grain = 1);

// Runs `work` on this thread, with the other threads standing by: all its loops share one region.
void with_team(int threads, FunctionRef<void()> work);

// Runs the tasks on `teams` teams of `members` threads. A task runs on its team's first thread, and
// its own loops may use the others.
using Task = FunctionRef<void(Index task, int team)>;
void run_tasks(Index tasks, int teams, int members, Task run);

// Calls body(task, worker) for each task, in any order, with worker < threads unique among the
// calls in progress. No result may depend on which worker ran a task, though worker w usually
// starts with task w. If a task throws, so does this call, and the tasks not yet begun are dropped.
// If a task underflows, this thread's flag is raised.
template <class Body>
void parallel_for(Index tasks, int threads, const Body& body) {
    if (threads > 1 && tasks > 1) return run_tasks(tasks, threads, 1, body);
    for (Index task = 0; task < tasks; ++task) body(task, 0);
}

// Calls body(range) for shares of [0, size), where each index costs about `cost` multiply-adds.
template <class Body>
void parallel_ranges(Index size, double cost, int threads, const Body& body) {
    constexpr Index grain = cache_line / bytes_of<double>;
    const int parts = threads == 1 ? 1 : threads_for(static_cast<double>(size) * cost, threads);
    parallel_for(parts, parts, [&](Index part, int) { body(share(size, part, parts, grain)); });
}

// For a fresh array that the threads will fill in turns. Two that first touch a huge page together
// would each clear one, so this gives every page to one thread. It overwrites some values.
inline void touch_pages(std::span<double> values, int threads) {
    constexpr Index page = 512, least_size = Index{1} << 19, run = Index{1} << 21;
    if (threads == 1 || std::ssize(values) < least_size) return;
    threads = threads_for(4 * static_cast<double>(values.size()), threads);
    const Index runs = std::max<Index>(threads, std::ssize(values) / run);
    parallel_for(runs, threads, [&](Index task, int) {
        const Range mine = share(std::ssize(values), task, runs, page);
        for (Index i = mine.first; i < mine.end(); i += page) values.data()[i] = 0;
    });
}

// Which threads a thread may invite, and how large a region it opens.
struct Crew {
    struct Mailbox* mailboxes = nullptr; // its own first; null outside a region
    int size = 1;
    int region_size = 1;
};

// While one lives, this thread has no crew, as at the start of a call.
class LeaveCrew {
public:
    LeaveCrew() noexcept;
    LeaveCrew(const LeaveCrew&) = delete;
    LeaveCrew& operator=(const LeaveCrew&) = delete;
    ~LeaveCrew();

private:
    Crew left_;
};

// A place for each worker's state, which the worker makes itself so that it is in its own memory.
// For one worker, nothing is allocated.
template <class State>
class PerThread {
public:
    explicit PerThread(int threads) : many_(threads > 1 ? static_cast<std::size_t>(threads) : 0) {}

    std::optional<State>& operator[](Index worker) {
        return many_.empty() ? one_ : many_[static_cast<std::size_t>(worker)];
    }

    std::span<const std::optional<State>> span() const {
        return many_.empty() ? std::span(&one_, 1) : std::span(many_);
    }

private:
    std::optional<State> one_;
    std::vector<std::optional<State>> many_;
};

} // namespace prinax
