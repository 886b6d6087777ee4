// Factors of a Gram matrix, which is given by its upper triangle.
#pragma once

#include "base/matrix.hpp"

namespace prinax {

// Writes L, with L L' = H, to the lower triangle. Stops at the first pivot that is not above
// `floor`, and returns the number of columns before it.
Index cholesky(Matrix& h, double floor, int threads);

// A square L with L L' = H, for a positive semidefinite H. H is scaled by 1 / norms on both sides
// first, so that each row of L is accurate relative to its own norm. norms[j]^2 is H(j, j), or the
// size of what cancelled to leave it.
Matrix semidefinite_factor(Matrix h, const Buffer<double>& norms, int threads);

// Whether H - share diag(H) is positive definite, but for H's rows of zeros.
bool exceeds_diagonal(Matrix h, double share, int threads);

} // namespace prinax
