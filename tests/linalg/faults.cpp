#include "faults.hpp"

#include <cmath>
#include <optional>

#include "linalg/lapack.hpp"

namespace tests {
namespace {

Failures planned;
std::optional<std::size_t> failing_call;
bool declining = false;
Routines called;

std::optional<Failure> failure_of(const char* routine, lapack_int work_size) {
    if (work_size == -1) return {};
    called.emplace_back(routine);
    if (called.size() - 1 == failing_call) return Failure::positive_info;
    const auto found = planned.find(routine);
    return found == planned.end() ? std::nullopt : std::optional(found->second);
}

// Spoils the values too, so that using them cannot go unnoticed.
lapack_int outcome(const char* routine, lapack_int work_size, lapack_int info, double* values) {
    if (!failure_of(routine, work_size)) return info;
    values[0] = NAN;
    return 1;
}

bool declined(const char* routine, lapack_int work_size) {
    if (!declining || work_size == -1) return false;
    called.emplace_back(routine);
    return true;
}

void spoil_vectors(std::optional<Failure> failure, double* z, lapack_int n, lapack_int ldz) {
    if (failure == Failure::repeated_vector) std::copy_n(z, n, z + ldz);
    if (failure == Failure::nan_vector) z[1] = NAN;
}

} // namespace

void inject(Failures failures) {
    planned = std::move(failures);
    failing_call.reset();
    declining = false;
    called.clear();
}

void inject_at(std::size_t call) {
    inject({});
    failing_call = call;
}

void decline_everything() {
    inject({});
    declining = true;
}

const Routines& routines_called() { return called; }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
extern "C" {

decltype(LAPACKE_dsterf_work) __real_LAPACKE_dsterf_work;
decltype(LAPACKE_dstebz_work) __real_LAPACKE_dstebz_work;
decltype(LAPACKE_dstein_work) __real_LAPACKE_dstein_work;
decltype(LAPACKE_dstedc_work) __real_LAPACKE_dstedc_work;
decltype(LAPACKE_dsyevr_work) __real_LAPACKE_dsyevr_work;
decltype(LAPACKE_dsyevd_work) __real_LAPACKE_dsyevd_work;
decltype(LAPACKE_dsyev_work) __real_LAPACKE_dsyev_work;
decltype(LAPACKE_dgesdd_work) __real_LAPACKE_dgesdd_work;
decltype(LAPACKE_dgesvd_work) __real_LAPACKE_dgesvd_work;
decltype(LAPACKE_dpstrf_work) __real_LAPACKE_dpstrf_work;
decltype(LAPACKE_dpotrf_work) __real_LAPACKE_dpotrf_work;
decltype(LAPACKE_dtrtri_work) __real_LAPACKE_dtrtri_work;
decltype(LAPACKE_dgeqrf_work) __real_LAPACKE_dgeqrf_work;
decltype(LAPACKE_dormqr_work) __real_LAPACKE_dormqr_work;
decltype(LAPACKE_dtpqrt_work) __real_LAPACKE_dtpqrt_work;

using Int = lapack_int;

Int __wrap_LAPACKE_dsterf_work(Int n, double* d, double* e) {
    return outcome("dsterf", 0, __real_LAPACKE_dsterf_work(n, d, e), d);
}

Int __wrap_LAPACKE_dstebz_work(char range, char order, Int n, double vl, double vu, Int il, Int iu,
                               double tolerance, const double* d, const double* e, Int* found,
                               Int* split_count, double* w, Int* blocks, Int* splits, double* work,
                               Int* iwork) {
    const Int info = __real_LAPACKE_dstebz_work(range, order, n, vl, vu, il, iu, tolerance, d, e,
                                                found, split_count, w, blocks, splits, work, iwork);
    const std::optional<Failure> failure = failure_of("dstebz", 0);
    if (failure == Failure::too_few_pairs) w[--*found] = 0;
    return failure == Failure::positive_info ? 1 : info;
}

Int __wrap_LAPACKE_dstein_work(int layout, Int n, const double* d, const double* e, Int m,
                               const double* w, const Int* blocks, const Int* splits, double* z,
                               Int ldz, double* work, Int* iwork, Int* failed) {
    const Int info = __real_LAPACKE_dstein_work(layout, n, d, e, m, w, blocks, splits, z, ldz, work,
                                                iwork, failed);
    const std::optional<Failure> failure = failure_of("dstein", 0);
    spoil_vectors(failure, z, n, ldz);
    return failure == Failure::positive_info ? 1 : info;
}

Int __wrap_LAPACKE_dstedc_work(int layout, char job, Int n, double* d, double* e, double* z,
                               Int ldz, double* work, Int lwork, Int* iwork, Int liwork) {
    if (declined("dstedc", lwork)) return 1;
    const Int info =
        __real_LAPACKE_dstedc_work(layout, job, n, d, e, z, ldz, work, lwork, iwork, liwork);
    return outcome("dstedc", lwork, info, d);
}

Int __wrap_LAPACKE_dsyevr_work(int layout, char job, char range, char uplo, Int n, double* a,
                               Int lda, double vl, double vu, Int il, Int iu, double tolerance,
                               Int* found, double* w, double* z, Int ldz, Int* support,
                               double* work, Int lwork, Int* iwork, Int liwork) {
    if (declined("dsyevr", lwork)) return 1;
    const Int info =
        __real_LAPACKE_dsyevr_work(layout, job, range, uplo, n, a, lda, vl, vu, il, iu, tolerance,
                                   found, w, z, ldz, support, work, lwork, iwork, liwork);
    const std::optional<Failure> failure = failure_of("dsyevr", lwork);
    if (failure == Failure::positive_info) return 1;
    if (failure == Failure::too_few_pairs) w[--*found] = 0;
    spoil_vectors(failure, z, n, ldz);
    return info;
}

Int __wrap_LAPACKE_dsyevd_work(int layout, char job, char uplo, Int n, double* a, Int lda,
                               double* w, double* work, Int lwork, Int* iwork, Int liwork) {
    if (declined("dsyevd", lwork)) return 1;
    const Int info =
        __real_LAPACKE_dsyevd_work(layout, job, uplo, n, a, lda, w, work, lwork, iwork, liwork);
    return outcome("dsyevd", lwork, info, w);
}

Int __wrap_LAPACKE_dsyev_work(int layout, char job, char uplo, Int n, double* a, Int lda, double* w,
                              double* work, Int lwork) {
    if (declined("dsyev", lwork)) return 1;
    const Int info = __real_LAPACKE_dsyev_work(layout, job, uplo, n, a, lda, w, work, lwork);
    return outcome("dsyev", lwork, info, w);
}

Int __wrap_LAPACKE_dgesdd_work(int layout, char job, Int m, Int n, double* a, Int lda, double* s,
                               double* u, Int ldu, double* vt, Int ldvt, double* work, Int lwork,
                               Int* iwork) {
    if (declined("dgesdd", lwork)) return 1;
    const Int info = __real_LAPACKE_dgesdd_work(layout, job, m, n, a, lda, s, u, ldu, vt, ldvt,
                                                work, lwork, iwork);
    return outcome("dgesdd", lwork, info, s);
}

Int __wrap_LAPACKE_dgesvd_work(int layout, char job_u, char job_vt, Int m, Int n, double* a,
                               Int lda, double* s, double* u, Int ldu, double* vt, Int ldvt,
                               double* work, Int lwork) {
    if (declined("dgesvd", lwork)) return 1;
    const Int info = __real_LAPACKE_dgesvd_work(layout, job_u, job_vt, m, n, a, lda, s, u, ldu, vt,
                                                ldvt, work, lwork);
    return outcome("dgesvd", lwork, info, s);
}

// A positive INFO is this routine's way to report a low rank, so it fails with a negative one.
Int __wrap_LAPACKE_dpstrf_work(int layout, char uplo, Int n, double* a, Int lda, Int* pivots,
                               Int* rank, double tolerance, double* work) {
    const Int info =
        __real_LAPACKE_dpstrf_work(layout, uplo, n, a, lda, pivots, rank, tolerance, work);
    return outcome("dpstrf", 0, 0, a) != 0 ? -1 : info;
}

Int __wrap_LAPACKE_dpotrf_work(int layout, char uplo, Int n, double* a, Int lda) {
    return outcome("dpotrf", 0, __real_LAPACKE_dpotrf_work(layout, uplo, n, a, lda), a);
}

Int __wrap_LAPACKE_dtrtri_work(int layout, char uplo, char diagonal, Int n, double* a, Int lda) {
    return outcome("dtrtri", 0, __real_LAPACKE_dtrtri_work(layout, uplo, diagonal, n, a, lda), a);
}

Int __wrap_LAPACKE_dgeqrf_work(int layout, Int m, Int n, double* a, Int lda, double* tau,
                               double* work, Int lwork) {
    const Int info = __real_LAPACKE_dgeqrf_work(layout, m, n, a, lda, tau, work, lwork);
    return outcome("dgeqrf", lwork, info, a);
}

Int __wrap_LAPACKE_dormqr_work(int layout, char side, char transpose, Int m, Int n, Int k,
                               const double* a, Int lda, const double* tau, double* c, Int ldc,
                               double* work, Int lwork) {
    const Int info = __real_LAPACKE_dormqr_work(layout, side, transpose, m, n, k, a, lda, tau, c,
                                                ldc, work, lwork);
    return outcome("dormqr", lwork, info, c);
}

Int __wrap_LAPACKE_dtpqrt_work(int layout, Int m, Int n, Int l, Int nb, double* a, Int lda,
                               double* b, Int ldb, double* t, Int ldt, double* work) {
    const Int info = __real_LAPACKE_dtpqrt_work(layout, m, n, l, nb, a, lda, b, ldb, t, ldt, work);
    return outcome("dtpqrt", 0, info, a);
}
}
// NOLINTEND(bugprone-reserved-identifier)

} // namespace tests
