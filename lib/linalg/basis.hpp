// Making columns orthonormal.
#pragma once

#include <cstdint>

#include "base/matrix.hpp"

namespace prinax {

Matrix product(const View& a, const View& b, int threads);

// W -= Q Q'W, for orthonormal Q. Returns -Q'W.
Matrix remove_span(const View& q, Matrix& w, int threads);

// Orthonormalises the first `count` columns in place, in order, by Cholesky QR. They must be
// nearly orthonormal already. Throws Fault::solver if they turn out to be dependent.
void orthonormalise(Matrix& v, Index count, int threads);

// Fills the columns after the first `known`, which are orthonormal, so that all are. The known
// columns are zero in the rows that `unused` marks, and those coordinate vectors are taken first.
void complete_basis(Matrix& v, Index known, const Buffer<std::uint8_t>& unused);

} // namespace prinax
