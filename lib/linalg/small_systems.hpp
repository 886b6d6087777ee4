// Two solvers for the many small systems that rows with gaps give. Neither calls LAPACK, so workers
// may use them.
#pragma once

#include "base/matrix.hpp"

namespace prinax {

// Replaces b by the solution of (I - G) x = b, by symmetric elimination. G has eigenvalues in [0,
// 1]; its upper triangle is read, and overwritten. Returns false, leaving b as it was, if the
// subtraction cancels too many digits.
bool solve_complement(double* g, Index order, double* b);

// Least squares, an equation at a time, by Givens rotations. It is several times slower than the
// normal equations, and does not square the condition number.
class LeastSquares {
public:
    explicit LeastSquares(Index unknowns) : triangle_(unknowns + 1, unknowns, 0.0) {}

    // An equation is its coefficients, then its right side. It is overwritten.
    void add(double* equation);

    // Adds penalties[j] x[j]^2 to the sum of squares, and writes the x that minimises the sum. The
    // penalties are positive.
    void solve(std::span<const double> penalties, double* x);

    // Equations that are equivalent to all those added, one to a column.
    const Matrix& equations() const { return triangle_; }

private:
    Matrix triangle_;
};

} // namespace prinax
