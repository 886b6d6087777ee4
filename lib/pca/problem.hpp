// The matrix A whose singular vectors a route seeks: the standardised data, from one side.
#pragma once

#include "pca/standardise.hpp"

namespace prinax {

// On the side of the columns, the empty ones are left out of every vector. A solver would smear
// rounding noise over them, and their loadings must be 0.
struct Problem {
    Source& source;
    Standardisation standard;
    Side side;
    bool centred; // on the mean

    Index order() const { return side == Side::columns ? standard.live_columns : source.rows(); }

    // Source::project, for vectors of that order.
    Projection project(const Matrix& v, bool with_cross) const;
};

// Puts back zero rows for the empty columns, and pads to at least `columns` columns, which are not
// initialised.
Matrix with_empty_rows(Matrix vectors, const Standardisation& standard, Index columns = 0);

} // namespace prinax
