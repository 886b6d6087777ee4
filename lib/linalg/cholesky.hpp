// Factors of a Gram matrix.
#pragma once

#include "base/matrix.hpp"

namespace prinax {

// A square L with L L' = H, for a positive semidefinite H given by its upper triangle. H is scaled
// by 1 / norms on both sides first, so that each row of L is accurate relative to its own norm.
// norms[j]^2 is H(j, j), or the size of what cancelled to leave it.
Matrix semidefinite_factor(Matrix h, const Buffer<double>& norms, int threads);

// Whether H - share diag(H) is positive definite, but for H's rows of zeros. It reads the upper
// triangle.
bool exceeds_diagonal(Matrix h, double share, int threads);

// The inverse of the Cholesky factor R of H = R'R, in full, from H's upper triangle. Throws
// Fault::solver if H is not positive definite.
Matrix inverse_cholesky_factor(Matrix h);

} // namespace prinax
