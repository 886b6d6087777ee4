#include "faults.hpp"

#include <cmath>
#include <optional>

#include "linalg/lapack.hpp"

namespace tests {
namespace {

Failures planned;
Routines called;

std::optional<Failure> failure_of(const char* routine, lapack_int work_size) {
    if (work_size == -1) return {};
    called.emplace_back(routine);
    const auto found = planned.find(routine);
    return found == planned.end() ? std::nullopt : std::optional(found->second);
}

// Spoils the values too, so that using them cannot go unnoticed.
lapack_int outcome(const char* routine, lapack_int work_size, lapack_int info, double* values) {
    if (!failure_of(routine, work_size)) return info;
    values[0] = NAN;
    return 1;
}

} // namespace

void inject(Failures failures) {
    planned = std::move(failures);
    called.clear();
}

const Routines& routines_called() { return called; }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
extern "C" {

decltype(LAPACKE_dsyevr_work) __real_LAPACKE_dsyevr_work;
decltype(LAPACKE_dsyevd_work) __real_LAPACKE_dsyevd_work;
decltype(LAPACKE_dsyev_work) __real_LAPACKE_dsyev_work;
decltype(LAPACKE_dgesdd_work) __real_LAPACKE_dgesdd_work;
decltype(LAPACKE_dgesvd_work) __real_LAPACKE_dgesvd_work;

using Int = lapack_int;

Int __wrap_LAPACKE_dsyevr_work(int layout, char job, char range, char uplo, Int n, double* a,
                               Int lda, double vl, double vu, Int il, Int iu, double tolerance,
                               Int* found, double* w, double* z, Int ldz, Int* support,
                               double* work, Int lwork, Int* iwork, Int liwork) {
    const Int info =
        __real_LAPACKE_dsyevr_work(layout, job, range, uplo, n, a, lda, vl, vu, il, iu, tolerance,
                                   found, w, z, ldz, support, work, lwork, iwork, liwork);
    const std::optional<Failure> failure = failure_of("dsyevr", lwork);
    if (failure == Failure::positive_info) return 1;
    if (failure == Failure::too_few_pairs) w[--*found] = 0;
    if (failure == Failure::repeated_vector) std::copy_n(z, n, z + ldz);
    if (failure == Failure::nan_vector) z[1] = NAN;
    return info;
}

Int __wrap_LAPACKE_dsyevd_work(int layout, char job, char uplo, Int n, double* a, Int lda,
                               double* w, double* work, Int lwork, Int* iwork, Int liwork) {
    const Int info =
        __real_LAPACKE_dsyevd_work(layout, job, uplo, n, a, lda, w, work, lwork, iwork, liwork);
    return outcome("dsyevd", lwork, info, w);
}

Int __wrap_LAPACKE_dsyev_work(int layout, char job, char uplo, Int n, double* a, Int lda, double* w,
                              double* work, Int lwork) {
    const Int info = __real_LAPACKE_dsyev_work(layout, job, uplo, n, a, lda, w, work, lwork);
    return outcome("dsyev", lwork, info, w);
}

Int __wrap_LAPACKE_dgesdd_work(int layout, char job, Int m, Int n, double* a, Int lda, double* s,
                               double* u, Int ldu, double* vt, Int ldvt, double* work, Int lwork,
                               Int* iwork) {
    const Int info = __real_LAPACKE_dgesdd_work(layout, job, m, n, a, lda, s, u, ldu, vt, ldvt,
                                                work, lwork, iwork);
    return outcome("dgesdd", lwork, info, s);
}

Int __wrap_LAPACKE_dgesvd_work(int layout, char job_u, char job_vt, Int m, Int n, double* a,
                               Int lda, double* s, double* u, Int ldu, double* vt, Int ldvt,
                               double* work, Int lwork) {
    const Int info = __real_LAPACKE_dgesvd_work(layout, job_u, job_vt, m, n, a, lda, s, u, ldu, vt,
                                                ldvt, work, lwork);
    return outcome("dgesvd", lwork, info, s);
}
}
// NOLINTEND(bugprone-reserved-identifier)

} // namespace tests
