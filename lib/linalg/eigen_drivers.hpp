// LAPACK's symmetric eigensolvers, each falling back on a sturdier one. They read the upper
// triangle, and throw Fault::solver if all fail.
#pragma once

#include "linalg/eigenpairs.hpp"

namespace prinax {

// All the values, falling.
Buffer<double> lapack_eigenvalues(const Matrix& a);

// The `count` largest pairs: by dsyevr if they are few, else by dsyevd, and last by dsyev.
Eigenpairs lapack_eigenpairs(const Matrix& a, Index count, int threads);

// Bisection and inverse iteration beat divide and conquer for up to this share of the pairs.
constexpr bool few_pairs(Index count, Index order) { return 6 * count <= order; }

} // namespace prinax
