// The singular value decomposition A = U diag(values) V'.
#pragma once

#include "reference/matrix.hpp"

namespace reference {

// With m = min(rows, columns), there are m values, falling, and U and V have m columns. A column
// that goes with a value of 0, or of rounding level, may be anything.
struct Svd {
    Matrix u;
    Vector values;
    Matrix v;
};

Svd svd(Matrix a);

} // namespace reference
