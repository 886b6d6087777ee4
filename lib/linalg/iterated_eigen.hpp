// A few leading eigenpairs of a large symmetric matrix, by block Lanczos. Its products run at the
// register tile's rate, where half of a reduction's are bound by memory.
#pragma once

#include <optional>

#include "base/precision.hpp"
#include "linalg/eigenpairs.hpp"

namespace prinax {

// In multiply-adds, on a spectrum that falls as a power of the rank.
double iteration_cost(Index order, Index count, Precision arithmetic);

// The `count` leading pairs of the upper triangle `a`, converged as far as `accuracy` needs, and a
// few more that may not be. `scale` brings a's largest entry near 1. Empty as soon as finishing
// would cost more than `budget`, or if a cluster could hide a value.
std::optional<Eigenpairs> iterate(const Matrix& a, double scale, Index count, Precision arithmetic,
                                  Precision accuracy, double budget, int threads);

// Estimates the sums over what the orthonormal `vectors` leave of the whole matrix's spectrum.
PowerSums estimate_sums_beside(const Matrix& a, const Matrix& vectors, int threads);

} // namespace prinax
