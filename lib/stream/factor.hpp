// Some rows, reduced to what a fit needs of them: their weight, their mean and a factor of their
// scatter. A factor keeps the small singular values that the scatter itself would lose.
#pragma once

#include "source/source.hpp"

namespace prinax {

struct Factor {
    double weight = 0;
    Columns columns;
    Buffer<double> unit; // powers of two, that bring each column's spread near 1
    // F, with p columns. F'F is the scatter about the mean, sum w (x - mean)(x - mean)', in those
    // units. A constant column is all zeros.
    Matrix rows;

    Factor copy() const { return {weight, columns.copy(), unit.copy(), rows.copy()}; }
};

// Of a source's rows, in one pass if they are well conditioned and else in two.
Factor factor_of(Source& source);

// Of rows of this weight, from the Gram matrix of Z W, where Z is the rows in the frame and W is an
// orthogonal basis, or the identity if it is empty. It is as accurate as that Gram matrix's
// diagonal.
Factor factor_from(Gram gram, double weight, const Frame& frame, const Matrix& basis, int threads);

// Of the rows of both. The result is upper triangular, and so is `a` unless it has no weight.
Factor folded(const Factor& a, const Factor& b, int threads);

// An orthogonal basis of the p columns, in which only those that vary are mixed.
Matrix basis_for_varying(const Matrix& vectors, const Columns& columns);

} // namespace prinax
