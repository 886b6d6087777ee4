// What a model should make of any rows, in long double, from its axes and variances alone.
#pragma once

#include "support/api.hpp"

namespace tests {

struct ExactRows {
    Matrix analysed; // with 0 in masked columns, and the conditional means in gaps
    Matrix scores;
    Matrix residuals;
    Matrix t2, q;
};

// Gaps are NaN.
ExactRows exact_rows(const prinax_model* model, const Matrix& x, Size components);

struct Diagnosis {
    Matrix scores, t2, q;
};
Diagnosis diagnose(const Model& model, const Array& x, Size components, int threads = 0);

// Puts NaN in about this share of the elements.
Matrix with_gaps(Matrix x, double share, Size seed = 1);

// Puts a value in the place of each NaN.
Matrix with_fill(Matrix x, Real fill);

} // namespace tests
