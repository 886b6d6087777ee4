// The moments of Y = A V, in one pass over A and without storing Y.
#pragma once

#include "kernels/gram.hpp"

namespace prinax {

struct Projection {
    Gram gram;    // of Y
    Matrix cross; // A'Y, if it was asked for
};

Projection project(const Operand<double>& a, const Matrix& v, bool with_cross, int threads);

// Whether a pass with at most vector_grain columns and the cross product takes the fastest kernel.
bool suits_round_trips(const View& a);

} // namespace prinax
