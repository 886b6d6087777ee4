// The library's one use of OpenMP.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/index.hpp"

namespace prinax {

// The threads that a call can have here: `limit`, or OpenMP's default if it is 0; and 1 inside a
// host's parallel region that allows no nesting.
int available_threads(int limit);

// As many of `threads` as this many multiply-adds keep busy for longer than it takes to wake them.
int threads_for(double multiply_adds, int threads);

// Part `part` of [0, size) cut into `parts` nearly equal runs, at multiples of `grain`.
struct Range {
    Index first;
    Index count;
};
Range share(Index size, Index part, Index parts, Index grain = 1);

using Task = void (*)(const void* body, Index task, int worker);
void run_tasks(Index tasks, int threads, Task run, const void* body);

// Calls body(task, worker) for each task, in any order, with worker < threads unique among the
// calls in progress. No result may depend on which worker ran a task. If a task throws, so does
// this call, once all have finished; and if one underflows, this thread's flag is raised.
template <class Body>
void parallel_for(Index tasks, int threads, const Body& body) {
    if (threads == 1 || tasks <= 1) {
        for (Index task = 0; task < tasks; ++task) body(task, 0);
        return;
    }
    const Task run = [](const void* erased, Index task, int worker) {
        (*static_cast<const Body*>(erased))(task, worker);
    };
    run_tasks(tasks, threads, run, &body);
}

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
