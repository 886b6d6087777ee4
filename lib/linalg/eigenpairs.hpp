// Eigenvalues and eigenvectors, largest first.
#pragma once

#include "base/matrix.hpp"

namespace prinax {

struct Eigenpairs {
    Buffer<double> values;
    Matrix vectors; // one to a column; none if only values were asked for
};

// Turns pairs in LAPACK's rising order into the largest `count`, falling.
Eigenpairs largest_first(Eigenpairs rising, Index count);

// Whether the columns are orthonormal to within what the accuracy contract can absorb.
bool orthonormal(const Matrix& vectors, int threads);

} // namespace prinax
