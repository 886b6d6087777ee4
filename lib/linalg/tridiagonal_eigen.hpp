// The eigenproblem of a tridiagonal matrix, by LAPACK. A result is empty if LAPACK failed.
#pragma once

#include <optional>

#include "linalg/eigenpairs.hpp"
#include "linalg/tridiagonal.hpp"

namespace prinax {

// All the values, falling.
std::optional<Buffer<double>> tridiagonal_eigenvalues(const Tridiagonal& t);

// The `count` largest pairs. `known` is all the values if they are at hand, or else empty.
std::optional<Eigenpairs> tridiagonal_eigenpairs(const Tridiagonal& t, Index count,
                                                 const Buffer<double>& known, int threads);

} // namespace prinax
