// The eigenpairs of a small tridiagonal matrix, by the QR iteration with Wilkinson's shift.
#pragma once

#include "base/index.hpp"

namespace prinax {

// Replaces the diagonal by the values, in no order, and overwrites `beside`. The vectors are
// columns, with a stride of whole cache lines. The matrix is part of one whose norm is near 1.
// Throws Fault::solver if the iteration does not converge.
void diagonalise(Index order, double* diagonal, double* beside, double* vectors, Index stride);

} // namespace prinax
