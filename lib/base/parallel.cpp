#include "base/parallel.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <exception>

#include "base/float_environment.hpp"
#include "base/progress.hpp"

namespace prinax {
namespace {

// About 15 microseconds of work: less is not worth a thread.
constexpr double multiply_adds_per_thread = 3e5;

// A forked child has none of its parent's threads, and libgomp would wait for them for ever.
// Releasing them before the fork lets both sides start afresh. LLVM's runtime has its own handler.
#ifndef KMP_VERSION_MAJOR
[[gnu::constructor]] void release_threads_before_fork() {
    pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);
}
#endif

} // namespace

int available_threads(int limit) {
    if (limit == 1 || omp_get_active_level() >= omp_get_max_active_levels()) return 1;
    return limit > 0 ? limit : omp_get_max_threads();
}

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

void run_tasks(Index tasks, int threads, Task run, const void* body) {
    const int team = static_cast<int>(std::min<Index>(threads, tasks));
    std::atomic<Index> started = 0;
    std::atomic<bool> underflowed = false;
    std::atomic_flag failed;
    std::exception_ptr failure;
    const Progress silence; // the caller's code never runs inside our parallel regions
#pragma omp parallel num_threads(team)
    {
        const DefaultFloatEnvironment environment;
        const int worker = omp_get_thread_num();
        const int workers = omp_get_num_threads();
        const auto work = [&] {
            // Worker w starts with task w, so that successive loops find their data in its cache.
            for (Index task = worker; task < tasks; task = workers + started++) {
                try {
                    run(body, task, worker);
                } catch (...) {
                    if (!failed.test_and_set()) failure = std::current_exception();
                }
            }
        };
        if (underflows(work)) underflowed = true;
    }
    if (underflowed) std::feraiseexcept(FE_UNDERFLOW);
    if (failure) std::rethrow_exception(failure);
}

} // namespace prinax
