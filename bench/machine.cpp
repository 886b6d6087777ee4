// The machine's limits, with the threads and the kernel set that prinax uses.
#include <omp.h>

#include "data.hpp"
#include "probes/probes.hpp"

namespace bench {
namespace {

const Probes& probes() {
    const std::string name = kernel_set();
#if defined(__x86_64__)
    if (name == "avx512") return avx512_probes;
    if (name == "avx2") return avx2_probes;
#elif defined(__aarch64__)
    if (name == "neon") return neon_probes;
#endif
    return scalar_probes;
}

Repetition multiply_adds(double (*probe)(Index)) {
    return [probe] {
        constexpr Index steps = 3'000'000;
        double flops = 0;
        const double time = seconds([&] {
#pragma omp parallel reduction(+ : flops)
            flops += probe(steps);
        });
        return Figures{{"seconds", time}, {"flops", flops}};
    };
}

Repetition reads(int streams, Index ahead) {
    const int threads = omp_get_max_threads();
    const Index share = large_bytes / Index{sizeof(double)} / threads / read_grain * read_grain;
    const auto values = allocate<double>(share * threads + ahead);
#pragma omp parallel for
    for (int part = 0; part < threads; ++part) std::fill_n(values.get() + part * share, share, 1.0);
    return [=, read = probes().read] {
        double count = 0;
        const double time = seconds([&] {
#pragma omp parallel for reduction(+ : count)
            for (int part = 0; part < threads; ++part)
                count += read(values.get() + part * share, share, streams, ahead);
        });
        // The values are ones, so their sum counts those that were read.
        return Figures{{"seconds", time}, {"bytes", count * sizeof(double)}};
    };
}

} // namespace

void add_machine_limits(const std::string& when) {
    constexpr int repetitions = 12;
    add("machine/fma/float64/" + when, repetitions,
        [] { return multiply_adds(probes().multiply_add_float64); });
    add("machine/fma/float32/" + when, repetitions,
        [] { return multiply_adds(probes().multiply_add_float32); });
    for (const int streams : {1, 2, 4, 8})
        for (const Index ahead : {0, 256})
            add("machine/read/streams:" + std::to_string(streams) +
                    (ahead > 0 ? "/prefetched/" : "/plain/") + when,
                repetitions, [=] { return reads(streams, ahead); });
}

} // namespace bench
