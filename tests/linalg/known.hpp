// Between the reference's matrices and the library's, and an orthogonal matrix in closed form.
#pragma once

#include <cmath>
#include <numbers>

#include "base/matrix.hpp"
#include "support/api.hpp"

namespace tests {

inline prinax::Matrix rounded(const Matrix& x) {
    prinax::Matrix a(x.rows(), x.columns());
    for (Size j = 0; j < x.columns(); ++j) std::ranges::copy(x.column(j), a.column(j));
    return a;
}

// With NaN below the diagonal, which is not to be read.
inline prinax::Matrix upper_triangle_of(const Matrix& x) {
    prinax::Matrix a = rounded(x);
    for (Size j = 0; j < x.columns(); ++j) std::fill(a.column(j) + j + 1, a.column(j + 1), NAN);
    return a;
}

inline Matrix widened(const prinax::Matrix& a) { return tabulate(a.rows(), a.columns(), a); }

// The leading columns of the discrete sine transform.
inline Matrix sines(Size order, Size columns) {
    Vector wave(2 * order + 2);
    for (Size t = 0; t < std::ssize(wave); ++t)
        wave[t] = std::sqrt(2 / Real(order + 1)) *
                  std::sin(Real(t) * std::numbers::pi_v<Real> / Real(order + 1));
    return tabulate(order, columns,
                    [&](Size i, Size j) { return wave[(i + 1) * (j + 1) % std::ssize(wave)]; });
}

inline Matrix with_columns_times(const Matrix& x, const Vector& factors) {
    return tabulate(x.rows(), x.columns(), [&](Size i, Size j) { return x(i, j) * factors[j]; });
}

} // namespace tests
