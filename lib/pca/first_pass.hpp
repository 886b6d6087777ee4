// The Gram matrix of the standardised data, on either side: where the dense routes start.
#pragma once

#include "pca/standardise.hpp"

namespace prinax {

struct FirstPass {
    Standardisation standard;
    Side side;
    Precision arithmetic;
    // The upper triangle of A'A. On the side of the columns, the empty ones are left out.
    Matrix gram;
    // Rounding errors go with the norm of the sums as they were formed, about a guessed centre.
    // That is at most this much above the largest eigenvalue.
    double excess_norm;
};

FirstPass first_pass(Source& source, const Options& options, Side side, Precision arithmetic);

// Adds zero rows for the columns that `gram` left out, and pads to at least `columns` columns,
// which are not initialised.
Matrix with_empty_rows(Matrix vectors, const Standardisation& standard, Index columns = 0);
Matrix without_empty_rows(Matrix vectors, const Standardisation& standard);

} // namespace prinax
