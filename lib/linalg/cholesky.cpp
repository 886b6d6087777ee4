#include "linalg/cholesky.hpp"

#include "base/error.hpp"
#include "linalg/lapack.hpp"

namespace prinax {

using lapack::column_major;

Matrix semidefinite_factor(Matrix h, const Buffer<double>& norms, int) {
    const Index order = h.rows();
    const lapack_int n = lapack::size(order);
    for (Index j = 0; j < order; ++j) {
        for (Index i = 0; i <= j; ++i)
            h(i, j) = norms[i] > 0 && norms[j] > 0 ? h(i, j) / norms[i] / norms[j] : 0;
        lapack::require_finite(h.column(j), j + 1);
    }

    // Plain Cholesky breaks down on a singular H. Pivoting stops when only rounding noise is left.
    constexpr double noise = 4 * std::numeric_limits<double>::epsilon();
    Buffer<lapack_int> pivots(order);
    Buffer<double> work(2 * order);
    lapack_int rank = 0;
    const lapack_int info = LAPACKE_dpstrf_work(column_major, 'U', n, h.data(), n, pivots.data(),
                                                &rank, noise, work.data());
    if (info < 0) fail(Fault::solver, "dpstrf failed with INFO = ", info);

    // P'HP = R'R, so L = P R', with the scaling undone.
    Matrix factor(order, order, 0.0);
    for (Index j = 0; j < order && rank > 0; ++j) {
        const Index row = pivots[j] - 1;
        for (Index i = 0; i < std::min<Index>(j + 1, rank); ++i)
            factor(row, i) = h(i, j) * norms[row];
    }
    return factor;
}

bool exceeds_diagonal(Matrix h, double share, int) {
    const lapack_int n = lapack::size(h.rows());
    for (Index j = 0; j < h.rows(); ++j) {
        h(j, j) = h(j, j) == 0 ? 1 : h(j, j) * (1 - share);
        lapack::require_finite(h.column(j), j + 1);
    }
    return LAPACKE_dpotrf_work(column_major, 'U', n, h.data(), n) == 0;
}

Matrix inverse_cholesky_factor(Matrix h) {
    const Index order = h.rows();
    const lapack_int n = lapack::size(order);
    for (Index j = 0; j < order; ++j) std::fill(h.column(j) + j + 1, h.column(j + 1), 0.0);
    lapack::require_finite(h.data(), order * order);
    lapack_int info = LAPACKE_dpotrf_work(column_major, 'U', n, h.data(), n);
    if (info == 0) info = LAPACKE_dtrtri_work(column_major, 'U', 'N', n, h.data(), n);
    if (info != 0) fail(Fault::solver, "the Cholesky factorisation failed with INFO = ", info);
    return h;
}

} // namespace prinax
