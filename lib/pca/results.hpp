// The conventions that every route shares: signs, null components, ratios and units.
#pragma once

#include "model/model.hpp"
#include "pca/standardise.hpp"

namespace prinax {

// What a route finds, in the units of the framed data.
struct Decomposition {
    Matrix axes;           // p x k, of which the columns past the values are not yet filled
    Buffer<double> values; // singular values, falling
    Matrix left;           // the matching left singular vectors, if the route has them
    Tail tail;             // of the squares of the singular values
    Route route;
};

// Makes each axis's entry of largest magnitude positive. Entries that rounding could reorder tie,
// and the first of them wins. The columns of `left` change sign with them.
void choose_signs(Matrix& axes, Matrix& left, double tau, Group* slices = nullptr);

// Takes the axes, and gives the left vectors matching signs. Throws Fault::data on overflow.
Results make_results(Decomposition& found, Standardisation standard, const Census& census,
                     int passes, const Options& options);

// For each column, the square of what rounding the uncentred data adds to its norm in the frame.
Buffer<double> rounding_noise(const Standardisation& standard, const Census& census);

} // namespace prinax
