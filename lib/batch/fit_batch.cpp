#include "batch/fit_batch.hpp"

#include <bit>

#include "batch/lane_fitter.hpp"
#include "batch/single_fitter.hpp"

namespace prinax {
namespace {

// A task is about a millisecond's multiply-adds, unless that would leave a thread fewer tasks than
// the second number. Short tasks share the work evenly, and long ones prefetch more of their data.
constexpr double task_cost = 2e7;
constexpr Index fewest_tasks_per_thread = 8;

// Roughly, in the multiply-adds of a matrix product.
double cost_of_one(const Problems& problems, bool in_lanes) {
    const Index rows =
        problems.ragged() ? problems.place(problems.count) / problems.count : problems.longest;
    const auto n = static_cast<double>(rows), p = static_cast<double>(problems.columns());
    const double m = in_lanes ? p : std::min(n, p);
    return n * p * (m + 8) + 20 * m * m * m + (in_lanes ? 100 : 5e4);
}

// One thread's memory, and the bad problems that it has met.
struct Worker {
    Worker(const Problems& problems, const Options& options, const BatchOutputs& outputs,
           bool in_lanes)
        : single(problems, options, outputs) {
        if (in_lanes) lanes.emplace(problems, options, outputs);
    }

    // Takes a panel's width of problems if there are lanes, and otherwise one.
    void fit(Range group) {
        for (std::uint64_t left = lanes ? lanes->fit(group) : 1; left != 0; left &= left - 1)
            if (const Index i = group.first + std::countr_zero(left); !single.fit(i))
                first_failure = failures++ == 0 ? i : std::min(first_failure, i);
    }

    SingleFitter single;
    std::optional<LaneFitter> lanes;
    Index failures = 0, first_failure = -1;
};

} // namespace

Failures fit_batch(const Problems& problems, const Options& options, const BatchOutputs& outputs,
                   int threads) {
    const Index panel_width = active_kernels<double>().panel_width;
    if (problems.count == 0) return {};
    const bool in_lanes = LaneFitter::suits(problems, options);
    const Index group = in_lanes ? panel_width : 1, groups = ceil_div(problems.count, group);
    const double cost = cost_of_one(problems, in_lanes) * static_cast<double>(problems.count);
    threads = threads_for(cost, threads);
    const auto tasks = static_cast<Index>(
        std::min(std::max(cost / task_cost, static_cast<double>(threads * fewest_tasks_per_thread)),
                 static_cast<double>(groups)));

    const Progress progress(options.progress);
    Progress::start_pass();
    PerThread<Worker> workers(threads);
    parallel_for(tasks, threads, [&](Index task, int number) {
        std::optional<Worker>& worker = workers[number];
        if (!worker) worker.emplace(problems, options, outputs, in_lanes);
        const Range mine = share(problems.count, task, tasks, group);
        {
            const Progress silence;
            for (Index i = mine.first; i < mine.end(); i += group)
                worker->fit({i, std::min(group, mine.end() - i)});
        }
        Progress::reach(mine.end(), problems.count);
    });

    Failures all;
    for (const std::optional<Worker>& worker : workers.span()) {
        if (!worker || worker->failures == 0) continue;
        all.first =
            all.count == 0 ? worker->first_failure : std::min(all.first, worker->first_failure);
        all.count += worker->failures;
    }
    if (all.count > 0) all.report = SingleFitter(problems, options, outputs).explain(all.first);
    return all;
}

} // namespace prinax
