// Run-time dispatch: which sets this CPU can run, and which of them is in use.
#include "kernels/kernel_set.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

#include <array>
#include <cstdlib>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace prinax {

// Each is defined in sets/, which the build compiles with that set's flags.
extern const KernelSet scalar_set, avx2_set, avx512_set, neon_set;
extern const IntegerKernels avx2_bytes, avx2_words, avx512_bytes, avx512_words, neon_bytes;

namespace {

#if defined(__x86_64__)
// Pairing needs adders that run at full rate beside the FMA units, as from Zen 5 (family 26) on.
// Intel's share their ports, and Zen 4 gains less than balancing costs.
bool use_paired_tile() {
    if (const char* const wanted = std::getenv("PRINAX_PAIRED"); wanted && *wanted)
        return std::string_view(wanted) != "0";
    unsigned signature = 0, unused = 0;
    __get_cpuid(1, &signature, &unused, &unused, &unused);
    return __builtin_cpu_is("amd") && ((signature >> 8) & 0xF) + ((signature >> 20) & 0xFF) >= 26;
}
#endif

struct SupportedSets {
    std::array<KernelSet, 3> sets{};
    std::size_t count = 0;

    SupportedSets() {
#if defined(__x86_64__)
        __builtin_cpu_init();
        if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
            __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
            KernelSet& set = sets[count++] = avx512_set;
            if (!use_paired_tile()) set.float64.paired_columns = set.float32.paired_columns = 0;
            if (__builtin_cpu_supports("avx512vnni")) {
                set.bytes = &avx512_bytes;
                set.words = &avx512_words;
            }
        }
        if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
            KernelSet& set = sets[count++] = avx2_set;
            set.bytes = &avx2_bytes;
            set.words = &avx2_words;
        }
#elif defined(__aarch64__)
        sets[count++] = neon_set;
#ifdef HWCAP_ASIMDDP
        if (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) sets[0].bytes = &neon_bytes;
#endif
#endif
        sets[count++] = scalar_set;
    }
};

const KernelSet& choose_kernel_set() {
    const char* const wanted = std::getenv("PRINAX_ISA");
    if (!wanted || !*wanted) return supported_kernel_sets().front();
    std::string names;
    for (const KernelSet& set : supported_kernel_sets()) {
        if (std::string_view(wanted) == set.name) return set;
        names.append(names.empty() ? "" : ", ").append(set.name);
    }
    fail(Fault::environment, "PRINAX_ISA is '", wanted,
         "', but the kernel sets that this CPU can run are: ", names);
}

} // namespace

std::span<const KernelSet> supported_kernel_sets() {
    static const SupportedSets supported;
    return {supported.sets.data(), supported.count};
}

const KernelSet& active_kernel_set() {
    static const KernelSet& set = choose_kernel_set();
    return set;
}

} // namespace prinax
