// gram(), project() and multiply() for sparse data.
#pragma once

#include "kernels/projection.hpp"
#include "kernels/sparse_operand.hpp"

namespace prinax {

// Multiplies the stored entries in pairs, or spreads them out for the dense kernel, whichever is
// less work. Unless transposed, it leaves out the columns whose scale is 0, which in sparse data
// can be nearly all.
Gram gram(const SparseView& x, const Affine<double>& map, const double* weights, bool transposed,
          int threads);

// About the multiply-adds that this takes, for a result of the given order.
double sparse_gram_work(const SparseView& x, bool transposed, Index order);

Projection project(const SparseOperand& a, const Matrix& v, bool with_cross, int threads);

// A's rows have no weights.
bool multiply(const SparseOperand& a, const View& b, const Destination<double>& out, int threads);

} // namespace prinax
