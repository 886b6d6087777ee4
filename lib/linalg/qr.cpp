#include "linalg/qr.hpp"

#include "base/error.hpp"
#include "linalg/lapack.hpp"

namespace prinax {

void update_triangular_factor(Matrix& r, Matrix b, int) {
    constexpr Index block = 32;
    const lapack_int m = lapack::size(b.rows()), n = lapack::size(r.rows()),
                     nb = lapack::size(std::min(block, r.rows()));
    lapack::require_finite(b.data(), b.rows() * b.columns());
    Matrix t(nb, n), work(nb, n);
    const lapack_int info = LAPACKE_dtpqrt_work(lapack::column_major, m, n, 0, nb, r.data(), n,
                                                b.data(), m, t.data(), nb, work.data());
    if (info != 0) fail(Fault::solver, "dtpqrt failed with INFO = ", info);
}

} // namespace prinax
