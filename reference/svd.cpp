// The one-sided Jacobi method (Hestenes, 1958). Rotate pairs of A's columns until all are
// orthogonal. The rotations multiply to V, and what is left is A V = U diag(values). A'A is never
// formed, so small values are not lost to squaring.
#include "reference/svd.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace reference {
namespace {

constexpr Real epsilon = std::numeric_limits<Real>::epsilon();
static_assert(epsilon < 1e-18L, "the reference needs a long double that is wider than double");

void rotate(Matrix& a, Size i, Size j, Real cosine, Real sine) {
    for (Size row = 0; row < a.rows(); ++row) {
        const Real x = a(row, i), y = a(row, j);
        a(row, i) = cosine * x - sine * y;
        a(row, j) = sine * x + cosine * y;
    }
}

Vector squared_norms(const Matrix& a) {
    Vector squares(a.columns());
    for (Size j = 0; j < a.columns(); ++j) squares[j] = dot(a.column(j), a.column(j));
    return squares;
}

// Visits every pair of columns, and tells whether any had to be rotated.
bool sweep(Matrix& a, Matrix& v) {
    Vector squares = squared_norms(a);
    const Real noise = epsilon * epsilon * sum(squares);
    const Real tolerance = 4 * epsilon * std::sqrt(static_cast<Real>(a.rows()));
    bool rotated = false;
    for (Size i = 0; i < a.columns(); ++i) {
        // Taking the longest column next saves sweeps, and leaves the columns in order.
        const Size longest = std::max_element(squares.begin() + i, squares.end()) - squares.begin();
        if (longest != i) {
            std::ranges::swap_ranges(a.column(i), a.column(longest));
            std::ranges::swap_ranges(v.column(i), v.column(longest));
            std::swap(squares[i], squares[longest]);
        }
        for (Size j = i + 1; j < a.columns(); ++j) {
            if (squares[j] <= noise) continue;
            const Real product = dot(a.column(i), a.column(j));
            if (std::abs(product) <= tolerance * std::sqrt(squares[i] * squares[j])) continue;

            // The smaller of the two angles that make the pair orthogonal.
            const Real cot_2 = (squares[j] - squares[i]) / (2 * product);
            const Real tangent = 1 / (cot_2 + std::copysign(std::sqrt(1 + cot_2 * cot_2), cot_2));
            const Real cosine = 1 / std::sqrt(1 + tangent * tangent);
            rotate(a, i, j, cosine, cosine * tangent);
            rotate(v, i, j, cosine, cosine * tangent);
            squares[i] = std::abs(squares[i] - tangent * product);
            squares[j] = std::abs(squares[j] + tangent * product);
            rotated = true;
        }
    }
    return rotated;
}

} // namespace

Svd svd(Matrix a) {
    if (a.rows() < a.columns()) {
        Svd result = svd(transposed(a));
        std::swap(result.u, result.v);
        return result;
    }
    constexpr int most_sweeps = 100;
    Matrix v = identity(a.columns());
    for (int sweeps = 0; sweep(a, v); ++sweeps)
        if (sweeps == most_sweeps) throw std::runtime_error("the Jacobi sweeps did not converge");

    Vector values(a.columns());
    for (Size j = 0; j < a.columns(); ++j) {
        values[j] = norm(a.column(j));
        if (values[j] > 0)
            for (Real& element : a.column(j)) element /= values[j];
    }
    return {std::move(a), std::move(values), std::move(v)};
}

} // namespace reference
