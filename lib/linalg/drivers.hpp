// LAPACK's drivers. The eigensolvers read the upper triangle, fall back on sturdier ones, and throw
// Fault::solver if all fail.
#pragma once

#include <optional>

#include "linalg/eigenpairs.hpp"
#include "linalg/svd.hpp"

namespace prinax {

// All the values, falling: by dsyevr, or else dsyev.
Buffer<double> lapack_eigenvalues(const Matrix& a, int threads);

// The `count` largest pairs: by dsyevr, or else dsyevd, or else dsyev.
Eigenpairs lapack_eigenpairs(const Matrix& a, Index count, int threads);

// By dgesdd. Empty if that fails, or finds values too small for it to be trusted with.
std::optional<LeftSvd> lapack_left_svd(const Matrix& a, int threads);

} // namespace prinax
