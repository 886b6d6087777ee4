// prinax_scaling [WORD]: how each large job, or each whose name has the word, would use 64 cores.
//
// The linker sends the library's parallel loops here. A fit is planned for 64 threads, and its
// tasks run one after another, each timed and given to the imaginary core that is free first. That
// shows serial work, uneven shares and barriers. It cannot show what the cores would have to share:
// memory bandwidth, caches and the kernel's page tables. So the speed-up is a projection.
#include <cstdio>
#include <string_view>

#include "base/parallel.hpp"
#include "data.hpp"

namespace bench {
namespace {

constexpr int cores = 64;

// A barrier, and inviting each team to it, as lib/kernels/schedule.cpp prices them.
constexpr double seconds_per_barrier = 1e-6;
constexpr double seconds_per_invitation = 1e-7;

// Of the loops that one stretch of code has run.
struct Loops {
    double seconds = 0;   // on this one core
    double projected = 0; // on the cores that they asked for
    Index barriers = 0;   // that the stretch's own thread would meet
};

Loops loops;

void simulate(Index tasks, int teams, prinax::Task run) {
    struct Team {
        double busy = 0;
        Index barriers = 0;
    };
    std::vector<Team> schedule(static_cast<std::size_t>(std::clamp<Index>(tasks, 1, teams)));
    Loops outer = loops;
    for (Index task = 0; task < tasks; ++task) {
        const auto team = std::ranges::min_element(schedule, {}, &Team::busy);
        loops = {};
        const double time = seconds([&] { run(task, static_cast<int>(team - schedule.begin())); });
        team->busy += time - loops.seconds + loops.projected;
        team->barriers += loops.barriers;
        // A lone team's own code is as serial as its caller's.
        outer.seconds += schedule.size() > 1 ? time : loops.seconds;
        if (schedule.size() == 1) team->busy -= time - loops.seconds;
    }
    const Team& last = *std::ranges::max_element(schedule, {}, &Team::busy);
    outer.projected += last.busy;
    outer.barriers += last.barriers;
    if (schedule.size() > 1) {
        outer.projected +=
            seconds_per_barrier + seconds_per_invitation * static_cast<double>(schedule.size());
        ++outer.barriers;
    }
    loops = outer;
}

void report(const char* name, const prinax_view& x, Index components) {
    const Options options = keeping(components);
    const auto time_on = [&](int threads) {
        check(prinax_options_set_threads(options.get(), threads));
        loops = {};
        return seconds([&] { fit(x, options); });
    };
    const double alone = time_on(1);
    const double serial = time_on(cores) - loops.seconds;
    std::printf("%-46s %7.0f ms %6.1f%% %9lld %9.1fx\n", name, 1e3 * alone, 100 * serial / alone,
                static_cast<long long>(loops.barriers), alone / (serial + loops.projected));
    std::fflush(stdout);
}

template <class T>
void report_dense(const char* name, Index n, Index p, Index components) {
    if (n >= p) return report(name, random_matrix<T>(n, p).view(), components);
    const Matrix<T> tall = random_matrix<T>(p, n, Order::fortran);
    report(name, Matrix<T>{n, p, Order::c, tall.elements}.view(), components);
}

// Column j is used about in proportion to j^-0.8, as words are.
void report_sparse(const char* name, Index n, Index p, Index row_entries, Index components) {
    std::mt19937_64 random(static_cast<std::uint64_t>(p));
    std::uniform_real_distribution<double> uniform(0, 1);
    std::vector<std::int32_t> indices, offsets{0};
    for (Index i = 0; i < n; ++i) {
        for (Index e = 0; e < row_entries; ++e)
            indices.push_back(
                static_cast<std::int32_t>(static_cast<double>(p) * std::pow(uniform(random), 5)));
        const std::ranges::subrange row(indices.begin() + offsets.back(), indices.end());
        std::ranges::sort(row);
        indices.erase(std::ranges::unique(row).begin(), indices.end());
        offsets.push_back(static_cast<std::int32_t>(indices.size()));
    }
    std::vector<double> values(indices.size());
    for (double& value : values) value = 0.5 + uniform(random);
    prinax_view x;
    prinax_view_csr(&x, values.data(), PRINAX_FLOAT64, n, p, std::ssize(values), indices.data(),
                    offsets.data(), PRINAX_INT32, 0);
    report(name, x, components);
}

void run(std::string_view word) {
    std::printf("%-46s %10s %7s %9s %10s\n", "A projection to 64 cores, not a measurement.",
                "one core", "serial", "barriers", "speed-up");
    const auto job = [&](const char* name, const auto& report_job, auto... shape) {
        if (std::string_view(name).find(word) != std::string_view::npos) report_job(name, shape...);
    };
    job("sensors: 2,000,000 x 30, all", report_dense<double>, 2000000, 30, 30);
    job("features: 60,000 x 784, top 50", report_dense<double>, 60000, 784, 50);
    job("embeddings: 30,000 x 1,536 float32, top 256", report_dense<float>, 30000, 1536, 256);
    job("images: 2,000 x 8,000, top 400", report_dense<double>, 2000, 8000, 400);
    job("fields: 200 x 300,000, top 20", report_dense<double>, 200, 300000, 20);
    job("square: 2,000 x 1,999, all", report_dense<double>, 2000, 1999, 1999);
    job("few: 12,000 x 4,000, top 10", report_dense<double>, 12000, 4000, 10);
    job("sparse: 2,000,000 x 500, all", report_sparse, 2000000, 500, 10, 500);
    job("sparse: 100,000 x 100,000, top 100", report_sparse, 100000, 100000, 50, 100);
}

} // namespace

// The stand-ins for prinax::run_tasks and prinax::with_team.
void wrapped_run_tasks(Index tasks, int teams, int, prinax::Task task) __asm__("__wrap_" RUN_TASKS);
void wrapped_run_tasks(Index tasks, int teams, int, prinax::Task task) {
    simulate(tasks, teams, task);
}

void wrapped_with_team(int, prinax::FunctionRef<void()> work) __asm__("__wrap_" WITH_TEAM);
void wrapped_with_team(int, prinax::FunctionRef<void()> work) { work(); }

} // namespace bench

int main(int argc, char** argv) try {
    bench::run(argc > 1 ? argv[1] : "");
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "prinax_scaling: %s\n", error.what());
    return 1;
}
