// Which kernel sets this CPU can run, found without asking the library.
#pragma once

#include <string_view>

namespace tests {

inline bool cpu_runs(std::string_view set) {
#if defined(__x86_64__)
    if (set == "avx2") return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (set == "avx512")
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
#elif defined(__aarch64__)
    if (set == "neon") return true;
#endif
    return set == "scalar";
}

} // namespace tests
