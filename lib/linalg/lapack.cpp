#include "linalg/lapack.hpp"

#include <dlfcn.h>

#include <cmath>
#include <cstdint>
#include <cstring>

#include "base/error.hpp"
#include "linalg/lapack_check.hpp"

namespace prinax {
namespace {

// ILAVER only writes, so it is safe at either width: see how many bytes it overwrote.
int bound_integer_bits() {
    alignas(std::int64_t) lapack_int version[3][2];
    std::memset(version, 0xFF, sizeof version);
    LAPACKE_ilaver(version[0], version[1], version[2]);
    std::uint32_t second_word = 0;
    std::memcpy(&second_word, reinterpret_cast<const char*>(version) + 4, 4);
    return second_word == 0xFFFFFFFF ? 32 : 64;
}

} // namespace

void require_usable_lapack() {
    static const int bound = bound_integer_bits();
    constexpr int built = 8 * sizeof(lapack_int);
    if (bound != built)
        fail(Fault::environment, "prinax was built for a LAPACK with ", built,
             "-bit integers, but the one bound at run time has ", bound, "-bit integers");
}

const char* describe_blas() {
    // OpenBLAS rewrites its text at each call, so it is asked once.
    static const char* const description = [] {
        if (void* const config = dlsym(RTLD_DEFAULT, "openblas_get_config"))
            return reinterpret_cast<const char* (*)()>(config)();
        Dl_info library{};
        void* const routine = dlsym(RTLD_DEFAULT, "dsyevr_");
        return routine && dladdr(routine, &library) ? library.dli_fname : "linked statically";
    }();
    return description;
}

lapack_int lapack::size(Index count) {
    if (!fits(count))
        fail(Fault::argument, "the problem needs a size of ", count,
             ", more than this LAPACK's integers hold");
    return static_cast<lapack_int>(count);
}

void lapack::require_finite(const double* values, Index count) {
    Index bad = 0;
    for (Index i = 0; i < count; ++i)
        bad += !(std::abs(values[i]) <= std::numeric_limits<double>::max());
    if (bad > 0)
        fail(Fault::data,
             "a matrix meant for LAPACK holds NaN or Inf: the data overflow, or are damaged");
}

} // namespace prinax
