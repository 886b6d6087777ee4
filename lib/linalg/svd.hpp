// Singular values and left singular vectors.
#pragma once

#include "base/eigensolver.hpp"
#include "base/matrix.hpp"

namespace prinax {

struct LeftSvd {
    Buffer<double> values; // falling
    Matrix vectors;
};

// `a` has at least as many rows as columns.
LeftSvd left_svd(Matrix a, int threads, Eigensolver solver = Eigensolver::automatic);

} // namespace prinax
