#include "summary.hpp"

#include <algorithm>
#include <cstdio>

namespace bench {
namespace {

using Result = Summary::Result;

struct Limits {
    double bytes_per_second;
    double float64_flops_per_second;
    double float32_flops_per_second;
};

double best_rate(const std::vector<Result>& results, const char* prefix, const char* figure) {
    double best = 0;
    for (const Result& result : results)
        if (result.name.starts_with(prefix))
            best = std::max(best, result.figures.at(figure) / result.seconds);
    return best;
}

void print_time(double seconds) {
    const bool short_time = seconds < 1e-3;
    std::printf(" %9.2f %s", seconds * (short_time ? 1e6 : 1e3), short_time ? "us" : "ms");
}

// Each prints the middle of a result's line, and returns whether the target is met.

bool print_share(const Result& result, const Limits& limits) {
    const double peak = result.name.find("float32") == std::string::npos
                            ? limits.float64_flops_per_second
                            : limits.float32_flops_per_second;
    const double reading = result.figures.at("bytes") / limits.bytes_per_second;
    const double arithmetic = result.figures.at("flops") / peak;
    const double share = std::max(reading, arithmetic) / result.seconds;
    const double target = result.figures.at("target");
    print_time(result.seconds);
    std::printf(" %6.1f GB/s %6.1f GFLOP/s %4.0f%% of %-4s  target %.0f%%",
                result.figures.at("bytes") / result.seconds / 1e9,
                result.figures.at("flops") / result.seconds / 1e9, 100 * share,
                reading > arithmetic ? "read" : "FMA", 100 * target);
    return share >= target;
}

bool print_ratio(const Result& result) {
    const double rival = result.figures.at("rival_seconds");
    const double target = result.figures.at("target");
    print_time(result.seconds);
    std::printf("  %-9s", result.rival.c_str());
    print_time(rival);
    std::printf(" %6.2fx", rival / result.seconds);
    if (target > 0) std::printf("  target %.2fx", target);
    return rival / result.seconds >= target;
}

bool print_memory(const Result& result) {
    const double peak = result.figures.at("peak_bytes");
    const double promised = result.figures.at("promised_bytes");
    std::printf(" %9.1f MB  promised %.1f MB", peak / 1e6, promised / 1e6);
    return peak <= promised;
}

bool print_long_stream(const Result& result) {
    constexpr double slack_bytes = 1e6; // the allocator's and the stacks' own drift
    const Figures& figures = result.figures;
    print_time(result.seconds);
    std::printf("  peak %.1f MB at %.0f GB, %.1f MB at %.0f GB; error %.0e, at most %.0e",
                figures.at("early_peak_bytes") / 1e6, figures.at("early_bytes") / 1e9,
                figures.at("peak_bytes") / 1e6, figures.at("bytes") / 1e9,
                figures.at("error").value, figures.at("tolerance").value);
    return figures.at("peak_bytes") <= figures.at("early_peak_bytes") + slack_bytes &&
           figures.at("error") <= figures.at("tolerance");
}

bool print_result(const Result& result, const Limits& limits) {
    if (result.figures.contains("rival_seconds")) return print_ratio(result);
    if (result.figures.contains("early_bytes")) return print_long_stream(result);
    if (result.figures.contains("peak_bytes")) return print_memory(result);
    return print_share(result, limits);
}

bool has_target(const Result& result) {
    const auto target = result.figures.find("target");
    return target == result.figures.end() || target->second > 0;
}

} // namespace

bool Summary::ReportContext(const Context& context) {
    PrintBasicContext(&GetErrorStream(), context);
    return true;
}

void Summary::ReportRuns(const std::vector<Run>& runs) {
    if (runs.empty() || runs.front().run_type != Run::RT_Iteration) return;
    Result best{runs.front().run_name.function_name, runs.front().real_accumulated_time,
                runs.front().counters, runs.front().report_label};
    for (const Run& run : runs) {
        best.seconds = std::min(best.seconds, run.real_accumulated_time);
        if (const auto rival = best.figures.find("rival_seconds"); rival != best.figures.end())
            rival->second = std::min<double>(rival->second, run.counters.at(rival->first));
    }
    std::printf("%-44s", best.name.c_str());
    print_time(best.seconds);
    std::printf("\n");
    std::fflush(stdout);
    results_.push_back(std::move(best));
}

void Summary::Finalize() {
    const Limits limits{best_rate(results_, "machine/read", "bytes"),
                        best_rate(results_, "machine/fma/float64", "flops"),
                        best_rate(results_, "machine/fma/float32", "flops")};
    std::printf(
        "\nBest times. The machine reads %.1f GB/s; its FMA peak is %.1f GFLOP/s in float64 "
        "and %.1f in float32.\n\n",
        limits.bytes_per_second / 1e9, limits.float64_flops_per_second / 1e9,
        limits.float32_flops_per_second / 1e9);
    int judged = 0;
    int missed = 0;
    for (const Result& result : results_) {
        if (result.name.starts_with("machine/")) continue;
        std::printf("%-36s", result.name.c_str());
        const bool met = print_result(result, limits);
        std::printf("%s\n", !has_target(result) ? "" : met ? "  met" : "  MISSED");
        judged += has_target(result);
        missed += !met;
    }
    std::printf("\n%d of %d targets met.\n", judged - missed, judged);
}

} // namespace bench
