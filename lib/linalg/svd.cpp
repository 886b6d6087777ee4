#include "linalg/svd.hpp"

#include "base/error.hpp"
#include "linalg/lapack.hpp"

namespace prinax {

LeftSvd left_svd(Matrix a, int, Eigensolver) {
    const Index rows = a.rows(), columns = a.columns();
    const lapack_int m = lapack::size(rows), n = lapack::size(columns);
    lapack::require_finite(a.data(), rows * columns);
    Buffer<double> values(columns);

    // Job 'O' leaves the left vectors in a. dgesdd's query counts up to 5 n^2 + m n in 32 bits.
    if (lapack::fits((5 * columns + rows + 256) * columns)) {
        Matrix left = a.copy(), right(columns, columns);
        Buffer<lapack_int> integers(8 * columns);
        const lapack_int info = lapack::with_workspace(0, [&](double* work, lapack_int size) {
            return LAPACKE_dgesdd_work(lapack::column_major, 'O', m, n, left.data(), m,
                                       values.data(), nullptr, 1, right.data(), n, work, size,
                                       integers.data());
        });
        if (info == 0) return {std::move(values), std::move(left)};
    }
    const lapack_int info =
        lapack::with_workspace(5 * columns + rows, [&](double* work, lapack_int size) {
            return LAPACKE_dgesvd_work(lapack::column_major, 'O', 'N', m, n, a.data(), m,
                                       values.data(), nullptr, 1, nullptr, 1, work, size);
        });
    if (info != 0)
        fail(Fault::solver, "every LAPACK SVD failed on a matrix of ", rows, " x ", columns);
    return {std::move(values), std::move(a)};
}

} // namespace prinax
