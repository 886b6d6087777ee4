// From the eigenvectors of the tridiagonal matrix to those of the original, as in LAPACK's dormtr.
#pragma once

#include "linalg/tridiagonal.hpp"

namespace prinax {

class BackTransform {
public:
    // Takes the reduction's reflectors.
    BackTransform(Reduction& reduction, int threads);

    // Z = Q Z.
    void apply(Matrix& z) const;

private:
    struct Block {
        Index first; // reflector
        Index count;
        Index rows;     // that it changes
        Index position; // in transposed_
    };
    Index block_count() const { return ceil_div(order_, block_size_); }
    Block block(Index number) const;
    void prepare(const Block& block, const Buffer<double>& tau);
    void apply_block(const Block& block, double* panels, Index count) const;

    int threads_;
    Index order_;
    Index block_size_;
    Matrix combined_;           // each block's U, in the place of its V
    Buffer<double> transposed_; // each block's V'
};

} // namespace prinax
