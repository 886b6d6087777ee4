// Principal component analysis by its definition, in long double: the tests' oracle. It is slow,
// and shares no code with the library.
#pragma once

#include "reference/matrix.hpp"

namespace reference {

struct Options {
    bool center = true;                     // on the mean
    std::vector<double> center_vector = {}; // if not empty, instead
    bool scale = false;                     // to unit variance
    std::vector<double> scale_vector = {};  // if not empty, instead
    double ddof = 1;
};

// A value x of this column is analysed as ((x - origin) - offset) / scale.
struct Column {
    Real mean;
    Real origin;
    Real offset;
    Real scale;
    Real variance; // about the centre, before scaling
    Real norm;     // of the values as they are
    bool constant;
};

struct Pca {
    std::vector<Column> columns;
    Real divisor;        // n - ddof
    Matrix standardised; // the data, centred and scaled
    Real total_variance;

    // For each of the min(n, p) components, largest first.
    Vector singular_values;
    Vector variances;
    Matrix axes; // one to a column, of either sign
};

Pca pca(const Matrix& x, const Options& options = {});

// Centres and scales any rows as the fitted ones were.
Matrix standardise(const Matrix& x, const std::vector<Column>& columns);

} // namespace reference
