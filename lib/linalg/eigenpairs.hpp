// Eigenvalues and eigenvectors, largest first.
#pragma once

#include "base/matrix.hpp"

namespace prinax {

struct Eigenpairs {
    Buffer<double> values;
    Matrix vectors; // one to a column; none if only values were asked for
};

struct PowerSums {
    double squares = 0;
    double cubes = 0;
};

} // namespace prinax
