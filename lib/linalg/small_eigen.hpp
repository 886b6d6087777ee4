// The eigenpairs of a small tridiagonal matrix, without LAPACK, whose BLAS may take a lock or start
// threads.
#pragma once

#include <optional>

#include "linalg/eigenpairs.hpp"
#include "linalg/tridiagonal.hpp"

namespace prinax {

// Up to this order, rotating the vectors hides behind the latency of choosing the rotations.
constexpr Index largest_small_order = 144;

// The `count` largest pairs. Empty if the iteration does not converge.
std::optional<Eigenpairs> small_eigenpairs(const Tridiagonal& t, Index count);

} // namespace prinax
