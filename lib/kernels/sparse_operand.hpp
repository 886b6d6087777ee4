// A shifted and scaled sparse matrix, or its transpose, as something to multiply by.
#pragma once

#include "kernels/line_reader.hpp"
#include "kernels/long_sum.hpp"

namespace prinax {

// A dense matrix as the sparse kernels take it: row-major, each row padded to whole vectors.
class RowTable {
public:
    // The values are not initialised.
    RowTable(Index rows, Index columns)
        : columns_(columns), values_(rows * width(), Lifetime::scratch) {}

    Index columns() const { return columns_; }
    Index width() const { return round_up(columns_, vector_grain); }
    double* row(Index i) { return values_.data() + i * width(); }
    const double* row(Index i) const { return values_.data() + i * width(); }
    MutableView view(Range rows) {
        return view_of(row(rows.first), rows.count, columns_, width(), 1);
    }

private:
    Index columns_;
    Buffer<double> values_;
};

// A = R (F - a b') C. F is sparse, the rank-one term is the shift, and the diagonals R and C are
// the scale and the weights.
class SparseOperand {
public:
    // A shift much larger than the data's spread would cancel in the rank-one term, so such a
    // column of x is centred in F instead. The spread is the column's own if `variances` are given,
    // and otherwise that of the largest column, which the map must bring near 1.
    SparseOperand(const SparseView& x, const Affine<double>& map, bool transposed,
                  const double* variances, const double* weights = nullptr, LeftOut left_out = {},
                  int threads = 1);

    // The same, where would_cancel(j) says which columns of x to centre in F.
    SparseOperand(FunctionRef<bool(Index)> would_cancel, const SparseView& x,
                  const Affine<double>& map, bool transposed, const double* weights,
                  LeftOut left_out, int threads);

    Index rows() const { return transposed_ ? x_.columns : x_.rows; }
    Index columns() const { return transposed_ ? x_.rows : x_.columns; }
    bool transposed() const { return transposed_; }
    bool lines_are_rows() const { return x_.by_rows != transposed_; }

    // The stored entries, with A's rows and columns.
    SparseView stored() const { return transposed_ ? x_.transposed() : x_; }

    // Gives the lines of F.
    LineReader reader() const { return {x_, full_, left_out_}; }

    // At least the entries in row i of F, which has `stored` entries in x.
    Index entries_in(Index i, Index stored) const;

    // Null, or the weights of A's rows.
    const double* row_weights() const { return transposed_ ? nullptr : weights_; }

    // The elements of R, C, a and b.
    double row_factor(Index i) const { return transposed_ ? scale_[i] : weight(i); }
    double column_factor(Index j) const { return transposed_ ? weight(j) : scale_[j]; }
    double a(Index i) const { return transposed_ ? shift_[i] : 1; }
    double b(Index j) const { return transposed_ ? 1 : shift_[j]; }

    // How many rows of A to take at a time, for products with this many columns.
    Index slab_rows(Index columns) const;

    // The multiply-adds that one product with this many columns is worth.
    double work(Index columns) const;

    // For the factor B, writes C B, and below it the row -b'C B.
    void prepare(const View& factor, RowTable& table, int threads) const;

    // y = those rows of A without their weights, times the B that was prepared. y is laid out as
    // that is, and so is z below.
    void multiply(LineReader& reader, Range rows, const RowTable& prepared, double* y) const;

    // Turns such a y, q wide, into R Y, and adds a'R Y to the last row of z.
    void weigh(Range rows, double* y, Index q, double* z) const;

    // Takes R Y, and adds those rows' share of F'R Y to some rows of z, named by A's columns.
    void add_transposed(LineReader& reader, Range rows, Range columns, const double* y, Index q,
                        double* z) const;

    // The `count` columns of A'Y, from each team's z.
    Matrix finish(std::span<const std::optional<LongSum>> z, Index count, int threads) const;

private:
    double weight(Index i) const { return weights_ ? weights_[i] : 1; }

    const SparseView& x_;
    bool transposed_;
    const double* scale_;
    const double* weights_;
    LeftOut left_out_;
    Buffer<double> shift_;
    FullColumns full_;
};

} // namespace prinax
