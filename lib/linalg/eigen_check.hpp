// Whether eigenpairs that were found in float32 arithmetic are good enough for float32 data.
#pragma once

#include "linalg/eigenpairs.hpp"

namespace prinax {

// Measures the leading pairs of the whole symmetric matrix against half of the contract's bounds on
// residuals and values. It costs a sixteenth of the product of the matrix and the vectors.
bool meets_float32_contract(const Matrix& a, const Eigenpairs& pairs, int threads);

// Whether the last of these leading values is so small that the check would all but surely fail.
bool beyond_float32(const Buffer<double>& values, Index order);

} // namespace prinax
