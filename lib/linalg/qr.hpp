// Householder QR factorisations. Each column's error is relative to its own norm.
#pragma once

#include "base/matrix.hpp"

namespace prinax {

// A = Q R, where A has at least as many rows as columns and Q is square.
class Qr {
public:
    Qr(Matrix a, int threads);

    Matrix take_triangle() { return std::move(r_); }

    // Z = Q Z.
    void apply(Matrix& z) const;

private:
    int threads_;
    Matrix v_; // each block of reflectors, from its first column's diagonal down
    Matrix r_;
    Matrix combinations_;
};

// Replaces the upper triangle R by one with R'R + B'B as its Gram matrix. A column of zeros stays
// one.
void update_triangular_factor(Matrix& r, Matrix b, int threads);

} // namespace prinax
