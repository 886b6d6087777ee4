// A shifted and scaled sparse matrix, or its transpose, as something to multiply by.
#pragma once

#include "base/matrix.hpp"
#include "kernels/line_reader.hpp"

namespace prinax {

// A = R (F - a b') C. F is sparse, the rank-one term is the shift, and the diagonals R and C are
// the scale and the weights. Dense matrices are held a row to each column of a Matrix, padded to
// whole vectors.
class SparseOperand {
public:
    // A shift much larger than the data's spread would cancel in the rank-one term, so such a
    // column is centred in F instead. The spread is the column's own if `variances` are given, and
    // otherwise that of the largest column, which the map must bring near 1.
    SparseOperand(const SparseView& x, const Affine<double>& map, bool transposed,
                  const double* variances, const double* weights = nullptr, LeftOut left_out = {});

    Index rows() const { return transposed_ ? x_.columns : x_.rows; }
    Index columns() const { return transposed_ ? x_.rows : x_.columns; }
    LineReader reader() const { return {x_, full_, left_out_}; }

    // Null, or the weights of A's rows.
    const double* row_weights() const { return transposed_ ? nullptr : weights_; }

    // How many rows of A to take at a time, for products with this many columns.
    Index slab_rows(Index columns) const;

    // Threads that a product with this many columns keeps busy.
    int threads_for(Index columns, int threads) const;

    // For the factor B: C B, and below it the row -b'C B.
    Matrix prepare(const View& factor) const;

    // y = those rows of A without their weights, times the B that was prepared.
    void multiply(LineReader& reader, Range rows, const Matrix& prepared, Matrix& y) const;

    // Takes that y, and adds those rows' share of F'R Y, and below it a'R Y, to z. Overwrites y.
    void add_transposed(LineReader& reader, Range rows, Matrix& y, double* z) const;

    // The `count` columns of A'Y, from the sum that add_transposed made.
    Matrix finish(const Matrix& z, Index count) const;

private:
    bool lines_are_rows() const { return x_.by_rows != transposed_; }
    double row_scale(Index i) const { return transposed_ ? scale_[i] : 1; }
    double column_scale(Index j) const { return transposed_ ? weight(j) : scale_[j]; }
    double weight(Index i) const { return weights_ ? weights_[i] : 1; }
    double a(Index i) const { return transposed_ ? shift_[i] : 1; }
    double b(Index j) const { return transposed_ ? 1 : shift_[j]; }

    const SparseView& x_;
    bool transposed_;
    const double* scale_;
    const double* weights_;
    LeftOut left_out_;
    Buffer<double> shift_;
    FullColumns full_;
};

} // namespace prinax
