// Whether eigenpairs that were found in float32 arithmetic are good enough for float32 data.
#pragma once

#include "linalg/eigenpairs.hpp"

namespace prinax {

// In both, `norm` is that of the part of the matrix that met float32 arithmetic.

// Measures the leading pairs of the whole symmetric matrix against half of the contract's bounds on
// residuals and values. It costs a sixteenth of the product of the matrix and the vectors.
bool meets_float32_contract(const Matrix& a, const Eigenpairs& pairs, double norm, int threads);

// Whether these leading values, or what they leave of the trace, are too small to be worth a check.
bool beyond_float32(const Matrix& a, const Buffer<double>& values, double norm);

} // namespace prinax
