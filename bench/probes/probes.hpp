// Loops that run at the machine's limits, built for each kernel set.
#pragma once

#include <cstdint>

namespace bench {

struct Probes {
    // Each runs `steps` steps of multiply-adds in registers, and returns the flops done.
    double (*multiply_add_float64)(std::int64_t steps);
    double (*multiply_add_float32)(std::int64_t steps);

    // Reads `count` values, a multiple of read_grain, as `streams` interleaved runs (a power of two
    // up to 8). It prefetches `ahead` values on, unless that is 0. Returns their sum.
    double (*read)(const double* values, std::int64_t count, int streams, std::int64_t ahead);
};

constexpr std::int64_t read_step = 32;
constexpr std::int64_t read_grain = 8 * read_step;

extern const Probes scalar_probes, avx2_probes, avx512_probes, neon_probes;

} // namespace bench
