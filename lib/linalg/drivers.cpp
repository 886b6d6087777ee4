#include "linalg/drivers.hpp"

#include "base/error.hpp"
#include "kernels/gram.hpp"
#include "linalg/basis.hpp"
#include "linalg/lapack.hpp"
#include "linalg/range.hpp"

namespace prinax {
namespace {

using lapack::column_major;
using Attempt = std::optional<Eigenpairs>;

// Recent versions of dgesdd deflate at 64 roundings of the largest value, which is more than the
// contract allows the values below this share of it.
constexpr double least_from_dgesdd = 1e-4;

// Turns pairs in LAPACK's rising order into the largest `count`, falling.
Eigenpairs largest_first(Eigenpairs rising, Index count) {
    std::ranges::reverse(rising.values);
    rising.values.truncate(count);
    Matrix& vectors = rising.vectors;
    if (vectors.columns() == 0) return rising;
    for (Index j = 0, k = vectors.columns() - 1; j < std::min(k, count); ++j, --k)
        std::swap_ranges(vectors.column(j), vectors.column(j + 1), vectors.column(k));
    vectors.keep_columns(count);
    return rising;
}

// To within what the accuracy contract can absorb.
bool orthonormal(const Matrix& vectors, int threads) {
    constexpr double tolerance = 1e-11;
    return distance_from_identity(gram<double>({vectors.view()}, threads).products).largest <=
           tolerance;
}

// The drivers destroy their input, which the next one may need.
Matrix upper_triangle(const Matrix& a) {
    Matrix copy(a.rows(), a.rows());
    for (Index j = 0; j < a.rows(); ++j) {
        std::copy_n(a.column(j), j + 1, copy.column(j));
        require_finite({copy.column(j), copy.column(j) + j + 1});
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

Buffer<double> lapack_eigenvalues(const Matrix& a, int threads) {
    const lapack::ThreadGuard guard(threads);
    Attempt attempt = dsyevr(a, 0, 1);
    if (!attempt) attempt = dsyev(a, false);
    return succeeded(std::move(attempt), a.rows(), a.rows()).values;
}

Eigenpairs lapack_eigenpairs(const Matrix& a, Index count, int threads) {
    const lapack::ThreadGuard guard(threads);
    Attempt attempt = dsyevr(a, count, threads);
    if (!attempt) attempt = dsyevd(a);
    if (!attempt) attempt = dsyev(a, true);
    return succeeded(std::move(attempt), count, a.rows());
}

std::optional<LeftSvd> lapack_left_svd(const Matrix& a, int threads) {
    const Index rows = a.rows(), columns = a.columns();
    // dgesdd's query counts up to 5 n^2 + m n in 32 bits.
    if (!lapack::fits((5 * columns + rows + 256) * columns)) return {};
    require_finite(a.span());
    const lapack::ThreadGuard guard(threads);
    const lapack_int m = lapack::size(rows), n = lapack::size(columns);
    LeftSvd svd{Buffer<double>(columns), a.copy()}; // job 'O' leaves the left vectors in its input
    Matrix right(columns, columns);
    Buffer<lapack_int> integers(8 * columns);
    const lapack_int info = lapack::with_workspace(0, [&](double* work, lapack_int size) {
        return LAPACKE_dgesdd_work(column_major, 'O', m, n, svd.vectors.data(), m,
                                   svd.values.data(), nullptr, 1, right.data(), n, work, size,
                                   integers.data());
    });
    if (info != 0 || svd.values[columns - 1] < least_from_dgesdd * svd.values[0]) return {};
    return svd;
}

} // namespace prinax
