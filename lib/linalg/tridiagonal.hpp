// Householder reduction of a symmetric matrix to tridiagonal form, as in LAPACK's dsytrd, on our
// kernels.
#pragma once

#include "base/matrix.hpp"
#include "linalg/staircase.hpp"

namespace prinax {

struct Tridiagonal {
    Buffer<double> diagonal;
    Buffer<double> beside; // beside[j] joins j and j + 1; the last is 0
};

// Q = H(m-1) ... H(2) H(1), where H(j) = I - tau[j] v v'.
template <class T>
struct Reflectors {
    Staircase<T> vectors; // column j holds v, which ends with a 1 in row j - 1, and then zeros
    Buffer<T> tau;
};

// scale A = Q T Q'.
template <class T>
struct Reduction {
    Tridiagonal t;
    Reflectors<T> q;
};

// Reads the upper triangle. `scale` brings the largest entry near 1. The leading block of order
// `rest`, a multiple of line_of<float>, is left unreduced in the first columns of the vectors.
// Throws Fault::data on NaN or Inf.
Reduction<double> reduce_to_tridiagonal(const Matrix& a, double scale, Index rest, int threads);

// Rounds the reflectors to float32, and reduces the rest in that arithmetic.
Reduction<float> finish_in_float32(Reduction<double> begun, Index rest, int threads);

} // namespace prinax
