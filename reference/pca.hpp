// Principal component analysis by its definition, in long double: the tests' oracle. It is slow,
// and shares no code with the library.
#pragma once

#include "reference/matrix.hpp"
#include "reference/singular_values.hpp"

namespace reference {

struct Options {
    bool center = true;                     // on the mean
    std::vector<double> center_vector = {}; // if not empty, instead
    bool scale = false;                     // to unit variance
    std::vector<double> scale_vector = {};  // if not empty, instead
    double ddof = 1;
    std::vector<double> row_weights = {};    // if empty, ones
    std::vector<double> column_weights = {}; // if empty, ones
    bool drop = false;                       // the columns that are all NaN, then rows with NaN
    Size repeats = 1; // the rows that each one stands for, and among which its weight is shared
    double roundoff = 0x1p-53;                        // of the data's type
    bool axes = true;                                 // they take most of the time
    Vector (*values_alone)(Matrix) = singular_values; // used if there are no axes
};

// A value x of this column is analysed as ((x - origin) - offset) / scale * weight. A masked
// column has weight 0, and is described as if it held zeros.
struct Column {
    Real mean;
    Real origin;
    Real offset;
    Real scale;
    Real weight;
    Real variance; // about the centre, before scaling
    Real norm;     // of the values as they are, with the rows' weights
    bool constant;
};

struct Pca {
    std::vector<Column> columns;
    std::vector<Size> rows; // those used
    Size dropped_rows;
    Real total_weight;
    Real divisor;        // of a sum of squares, to give a variance
    Matrix standardised; // the rows used, centred, scaled, and times the roots of their weights
    Real total_variance;

    // For each of the min(n, p) components, largest first. Only what is used counts in n and p.
    Vector singular_values;
    Vector variances;
    Matrix axes; // one to a column, of either sign; none for the components that only weights add
};

Pca pca(const Matrix& all, const Options& options = {});

// Centres, scales and weights any rows as the fitted ones were.
Matrix standardise(const Matrix& x, const std::vector<Column>& columns);

} // namespace reference
