// Splits a stack whose singular values fall steeply, usually with no refinement.
//
// The kept rows B are nearly orthogonal, so their products are accurate however small they are.
// What spoils the Gram matrix is that the later rows X lie almost within their span. Regressing X
// on B over a sample of the columns gives an N that makes R = X + N'B small, and the Gram matrix of
// B and R then has the small values too. Any N gives the same stack, so a poor one costs only time.
#pragma once

#include "pca/spectrum.hpp"
#include "stream/stack_source.hpp"

namespace prinax {

// The `rank` leading left vectors of the problem's stack, and all its singular values, of which the
// next bounds the norm of what those vectors leave. Empty if the stack is too narrow to sample,
// or if the sample misleads. It is collective if the stack has been placed in a group.
std::optional<Spectrum> split_by_regression(StackSource& stack, Problem& problem, Index rank);

} // namespace prinax
