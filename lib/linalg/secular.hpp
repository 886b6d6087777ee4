// The secular equation 1 + sum of squares[i] / (poles[i] - x) = 0, whose roots are the eigenvalues
// of diag(poles) + z z', where squares holds those of z.
#pragma once

#include <span>

#include "base/index.hpp"

namespace prinax {

// origin + offset, where the origin is the nearer of the poles beside the root.
struct Root {
    double origin;
    double offset;
};

// The root just above pole number j. The poles rise strictly, and the squares are positive.
Root secular_root(std::span<const double> poles, const double* squares, Index j);

} // namespace prinax
