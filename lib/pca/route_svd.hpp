// The SVD route: one more pass, that recovers the small singular values which a Gram matrix loses.
// A is the standardised data, or its transpose if they are wide (problem.hpp).
#pragma once

#include "linalg/eigenpairs.hpp"
#include "linalg/svd.hpp"
#include "pca/problem.hpp"

namespace prinax {

// Whether the vectors to be refined may still hold a little of the accurate ones.
enum class Leak : bool { unknown, removed };

// Removes as much of that leak as a computed Gram matrix shows. If the errors of that matrix are
// known to be slight, this spares the refinement half of its arithmetic.
void remove_leak(Eigenpairs& pairs, Index accurate, const Matrix& gram, int threads);

// Takes approximate leading eigenpairs of A'A, of which the first `accurate` need no refining, and
// returns as many singular values of A with their right vectors, which are the left ones of A'.
LeftSvd refine(const Problem& problem, Eigenpairs pairs, Index accurate, Eigensolver solver,
               Leak leak = Leak::unknown);

} // namespace prinax
