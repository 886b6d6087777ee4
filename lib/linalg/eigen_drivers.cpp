#include "linalg/eigen_drivers.hpp"

#include <optional>

#include "base/error.hpp"
#include "linalg/lapack.hpp"

namespace prinax {
namespace {

using lapack::column_major;
using Attempt = std::optional<Eigenpairs>;

// The drivers destroy their input, which the next one may need.
Matrix upper_triangle(const Matrix& a) {
    Matrix copy(a.rows(), a.rows());
    for (Index j = 0; j < a.rows(); ++j) {
        std::copy_n(a.column(j), j + 1, copy.column(j));
        lapack::require_finite(copy.column(j), j + 1);
    }
    return copy;
}

// With no vectors asked for, finds all the values.
Attempt dsyevr(const Matrix& a, Index vectors, int threads) {
    const Index order = a.rows(), count = vectors > 0 ? vectors : order;
    const lapack_int n = lapack::size(order);
    Matrix copy = upper_triangle(a);
    Eigenpairs pairs{Buffer<double>(order), Matrix(order, vectors)};
    Buffer<lapack_int> support(2 * order), integers(10 * order);
    lapack_int found = 0;
    const lapack_int info = lapack::with_workspace(26 * order, [&](double* work, lapack_int size) {
        return LAPACKE_dsyevr_work(column_major, vectors > 0 ? 'V' : 'N', 'I', 'U', n, copy.data(),
                                   n, 0, 0, lapack::size(order - count + 1), n, 0, &found,
                                   pairs.values.data(), pairs.vectors.data(), n, support.data(),
                                   work, size, integers.data(), lapack::size(integers.size()));
    });
    // INFO = 0 does not promise that every pair was found (LAPACK issue 466).
    if (info != 0 || found != count || (vectors > 0 && !orthonormal(pairs.vectors, threads)))
        return {};
    pairs.values.truncate(count);
    return pairs;
}

Attempt dsyevd(const Matrix& a) {
    const Index order = a.rows(), least_work = 1 + 6 * order + 2 * order * order;
    if (!lapack::fits(least_work)) return {};
    const lapack_int n = lapack::size(order);
    Eigenpairs pairs{Buffer<double>(order), upper_triangle(a)};
    Buffer<lapack_int> integers(3 + 5 * order);
    const lapack_int info = lapack::with_workspace(least_work, [&](double* work, lapack_int size) {
        return LAPACKE_dsyevd_work(column_major, 'V', 'U', n, pairs.vectors.data(), n,
                                   pairs.values.data(), work, size, integers.data(),
                                   lapack::size(integers.size()));
    });
    return info == 0 ? Attempt(std::move(pairs)) : std::nullopt;
}

Attempt dsyev(const Matrix& a, bool with_vectors) {
    const lapack_int n = lapack::size(a.rows());
    Eigenpairs pairs{Buffer<double>(n), upper_triangle(a)};
    const lapack_int info =
        lapack::with_workspace(3 * a.rows(), [&](double* work, lapack_int size) {
            return LAPACKE_dsyev_work(column_major, with_vectors ? 'V' : 'N', 'U', n,
                                      pairs.vectors.data(), n, pairs.values.data(), work, size);
        });
    if (!with_vectors) pairs.vectors = {};
    return info == 0 ? Attempt(std::move(pairs)) : std::nullopt;
}

Eigenpairs succeeded(Attempt attempt, Index count, Index order) {
    if (!attempt)
        fail(Fault::solver, "every LAPACK eigensolver failed on a matrix of order ", order);
    return largest_first(std::move(*attempt), count);
}

} // namespace

Buffer<double> lapack_eigenvalues(const Matrix& a) {
    Attempt attempt = dsyevr(a, 0, 1);
    if (!attempt) attempt = dsyev(a, false);
    return succeeded(std::move(attempt), a.rows(), a.rows()).values;
}

Eigenpairs lapack_eigenpairs(const Matrix& a, Index count, int threads) {
    const bool few = few_pairs(count, a.rows());
    Attempt attempt = few ? dsyevr(a, count, threads) : dsyevd(a);
    if (!attempt) attempt = few ? dsyevd(a) : dsyevr(a, count, threads);
    if (!attempt) attempt = dsyev(a, true);
    return succeeded(std::move(attempt), count, a.rows());
}

} // namespace prinax
