// Splits each row of A into its scores on orthonormal axes and a residual, in one pass over A.
#pragma once

#include "kernels/kernel_set.hpp"

namespace prinax {

// One row of up to this many scores is split on the stack.
constexpr Index most_scores_on_stack = 4096;

// A view with no columns is not wanted.
template <class T>
struct Distances {
    const T* whitening; // a factor for each score
    bool whiten_scores;
    MutableView scores;
    MutableView within; // one column: the sum of the squares of the whitened scores
    MutableView beyond; // one column: the squared length of the residual
};

// The axes have type T and contiguous columns. The residual is formed, since |a|^2 - |scores|^2
// cancels; `spanning` says that it is known to be 0. Returns whether every result is finite, which
// none is in a row with NaN or Inf.
template <class T>
bool measure_distances(const Operand<T>& a, const View& axes, bool spanning,
                       const Distances<T>& out, int threads);

} // namespace prinax
