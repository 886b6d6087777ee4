// The moments of Y = A V, in one pass over A and without storing Y.
#pragma once

#include "kernels/gram.hpp"

namespace prinax {

struct Projection {
    Gram gram;    // of Y
    Matrix cross; // A'Y, if it was asked for
};

Projection project(const Operand<double>& a, const Matrix& v, bool with_cross, int threads);

} // namespace prinax
