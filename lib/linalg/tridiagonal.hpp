// Householder reduction of a symmetric matrix to tridiagonal form, as in LAPACK's dsytrd, on our
// kernels.
#pragma once

#include "base/matrix.hpp"

namespace prinax {

struct Tridiagonal {
    Buffer<double> diagonal;
    Buffer<double> beside; // beside[j] joins j and j + 1; the last is 0
};

// A = Q T Q', with Q = H(m-1) ... H(2) H(1) and H(j) = I - tau[j] v v'.
struct Reduction {
    Tridiagonal t;
    // Column j holds v, which ends with a 1 in row j - 1, and then zeros. The columns are padded to
    // whole panels.
    Matrix reflectors;
    Buffer<double> tau;
};

// Reads the upper triangle, whose largest entry is 0 or within 2^+-200.
Reduction reduce_to_tridiagonal(const Matrix& a, int threads);

} // namespace prinax
