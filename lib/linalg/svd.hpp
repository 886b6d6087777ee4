// Singular values and left singular vectors.
#pragma once

#include "base/error.hpp"
#include "base/matrix.hpp"

namespace prinax {

enum class SvdDriver { dgesdd, dgesvd };

// dgesdd destroys its input, and its workspace leaves no room for a copy within the memory promise.
// So whoever catches this makes the matrix again, for dgesvd.
struct DgesddFailed : Error {
    using Error::Error;
};

struct LeftSvd {
    Buffer<double> values; // falling
    Matrix vectors;
};

// `a` has at least as many rows as columns. Throws DgesddFailed, or Fault::solver from dgesvd.
LeftSvd left_svd(Matrix a, SvdDriver driver);

} // namespace prinax
