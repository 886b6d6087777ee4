// Adding rows to a QR factorisation.
#pragma once

#include "base/matrix.hpp"

namespace prinax {

// Replaces the upper triangle R by one with R'R + B'B as its Gram matrix. Each column's error is
// relative to its own norm, and a column of zeros stays one.
void update_triangular_factor(Matrix& r, Matrix b, int threads);

} // namespace prinax
