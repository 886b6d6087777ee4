// The benchmarks, and what they share: registration, the clock and the C API's handles.
//
// One repetition times prinax and then its rival, so that both meet the same noise.
#pragma once

#include <benchmark/benchmark.h>
#include <prinax.h>

#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

namespace bench {

using Index = std::int64_t;

void add_machine_limits(const std::string& when);
void add_covariances();
void add_fits();
void add_weighted_fits();
void add_reader_fits();
void add_streams();
void add_long_stream();
void add_tiny_fits();
void add_one_row_transform();
void add_diagnostics();

// One repetition's figures. "seconds" is its time, and the rest become counters.
using Figures = benchmark::UserCounters;
using Repetition = std::function<Figures()>;

struct Manner {
    const char* rival = "by hand"; // what "rival_seconds" timed
    bool warm_up = true;
};

// Registers a benchmark. `prepare` runs only if the filter selects it; the repetition that it
// returns runs once to warm up, and is destroyed, with its data, after the last.
void add(const std::string& name, int repetitions, std::function<Repetition()> prepare,
         Manner manner = {});

template <class Work>
double seconds(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline void check(prinax_status status) {
    if (status != PRINAX_OK) throw std::runtime_error(prinax_last_error());
}

// A time counts only beside a rival that did the same job.
inline void require_agreement(double ours, double theirs) {
    if (!(std::abs(ours - theirs) <= 1e-2 * std::abs(theirs)))
        throw std::runtime_error("prinax gave " + std::to_string(ours) + " and its rival " +
                                 std::to_string(theirs));
}

inline std::string kernel_set() {
    const char* name = nullptr;
    check(prinax_kernel_set(&name));
    return name;
}

using Options = std::shared_ptr<prinax_options>;
using Model = std::shared_ptr<prinax_model>;
using Stream = std::shared_ptr<prinax_stream>;

inline Options keeping(Index components) {
    prinax_options* options = nullptr;
    check(prinax_options_create(&options));
    Options owner(options, prinax_options_free);
    check(prinax_options_set_components(options, components));
    return owner;
}

inline Model fit(const prinax_view& x, const Options& options) {
    prinax_model* model = nullptr;
    check(prinax_fit(&x, options.get(), &model, nullptr));
    return {model, prinax_model_free};
}

inline Model fit(const prinax_view& x, Index components) { return fit(x, keeping(components)); }

inline Stream open_stream(Index columns) {
    prinax_stream* stream = nullptr;
    check(prinax_stream_create(columns, nullptr, &stream));
    return {stream, prinax_stream_free};
}

inline Model solve(const Stream& stream) {
    prinax_model* model = nullptr;
    check(prinax_stream_solve(stream.get(), nullptr, &model));
    return {model, prinax_model_free};
}

// Times two ways to a model, which must have the same first variance. A target is the least ratio
// of the rival's time to ours, or 0 for none.
template <class Ours, class Rival>
Figures time_beside(const Ours& ours, const Rival& rival, double target) {
    Model model;
    Model rival_model;
    const double time = seconds([&] { model = ours(); });
    const double rival_time = seconds([&] { rival_model = rival(); });
    require_agreement(*prinax_model_variances(model.get()),
                      *prinax_model_variances(rival_model.get()));
    return {{"seconds", time}, {"rival_seconds", rival_time}, {"target", target}};
}

} // namespace bench
