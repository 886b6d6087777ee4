// gram(), project() and multiply() for sparse data.
#pragma once

#include "kernels/projection.hpp"
#include "kernels/sparse_operand.hpp"

namespace prinax {

// Spreads a slab at a time into a dense array, for the dense kernel. Unless transposed, it leaves
// out the columns whose scale is 0, which in sparse data can be nearly all.
Gram gram(const SparseView& x, const Affine<double>& map, const double* weights, bool transposed,
          int threads);

Projection project(const SparseOperand& a, const Matrix& v, bool with_cross, int threads);

// A's rows have no weights.
bool multiply(const SparseOperand& a, const View& b, const Destination<double>& out, int threads);

} // namespace prinax
