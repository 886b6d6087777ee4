// The fit from the caller's covariance or correlation matrix.
#pragma once

#include "model/model.hpp"
#include "source/census.hpp"

namespace prinax {

// The matrix is square, and `means` is null for zeros. Throws Fault::data if the matrix is clearly
// not a covariance matrix.
Model fit_covariance(const View& matrix, const double* means, const Census& census,
                     const Options& options, int threads);

} // namespace prinax
