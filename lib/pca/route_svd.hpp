// The SVD route: one more pass, that recovers the small singular values which a Gram matrix loses.
#pragma once

#include "linalg/eigenpairs.hpp"
#include "linalg/svd.hpp"
#include "pca/problem.hpp"

namespace prinax {

// Takes approximate leading eigenpairs of A'A, of which the first `accurate` need no refining, and
// returns as many singular values of A with their right vectors.
LeftSvd refine(const Problem& problem, Eigenpairs pairs, Index accurate, Eigensolver solver);

// The multiply-adds that this takes for each element of A. Refining only a window of the pairs
// takes two products with the data, and refining them all takes one.
constexpr Index refinement_width(Index pairs, Index accurate) {
    return std::min(pairs, 2 * (pairs - accurate));
}

} // namespace prinax
