// prinax_bench takes Google Benchmark's flags. OMP_NUM_THREADS and PRINAX_ISA govern all of it.
#include <cblas.h>
#include <omp.h>

#include <cstdio>

#include "cases.hpp"
#include "summary.hpp"

namespace bench {

void add(const std::string& name, int repetitions, std::function<Repetition()> prepare,
         Manner manner) {
    auto run = [=, prepare = std::move(prepare), repetition = Repetition(),
                done = 0](benchmark::State& state) mutable {
        if (!repetition) {
            repetition = prepare();
            if (manner.warm_up) repetition();
        }
        state.SetLabel(manner.rival);
        while (state.KeepRunning()) {
            state.counters = repetition();
            state.SetIterationTime(state.counters.extract("seconds").mapped());
        }
        if (++done == repetitions) repetition = nullptr;
    };
    benchmark::RegisterBenchmark(name.c_str(), std::move(run))
        ->Iterations(1)
        ->Repetitions(repetitions)
        ->UseManualTime();
}

namespace {

// Shares need the limits, so they are measured whatever else a filter selects.
std::string filter_with_limits() {
    std::string filter = benchmark::GetBenchmarkFilter();
    if (!filter.empty() && filter != "all" && !filter.starts_with('-')) filter += "|^machine/";
    return filter;
}

void run() {
    benchmark::AddCustomContext("prinax", prinax_version());
    benchmark::AddCustomContext("kernel_set", kernel_set());
    benchmark::AddCustomContext("threads", std::to_string(omp_get_max_threads()));
    benchmark::AddCustomContext("openblas", openblas_get_config());

    // The limits are the best seen at either end of the run, as the machine's load may drift.
    add_machine_limits("before");
    add_covariances();
    add_fits();
    add_weighted_fits();
    add_reader_fits();
    add_streams();
    add_long_stream();
    add_tiny_fits();
    add_one_row_transform();
    add_diagnostics();
    add_machine_limits("after");

    Summary summary;
    benchmark::RunSpecifiedBenchmarks(&summary, filter_with_limits());
    benchmark::Shutdown();
}

} // namespace
} // namespace bench

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    bench::run();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "prinax_bench: %s\n", error.what());
    return 1;
}
