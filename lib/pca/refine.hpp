// One more pass that recovers the small singular values which a Gram matrix loses.
#pragma once

#include "linalg/eigenpairs.hpp"
#include "linalg/svd.hpp"
#include "pca/problem.hpp"

namespace prinax {

// Takes approximate leading eigenpairs of A'A, of which the first `trusted` are accurate, and
// returns as many singular values of A with their right vectors.
LeftSvd refine(const Problem& problem, Eigenpairs pairs, Index trusted, Eigensolver solver);

} // namespace prinax
