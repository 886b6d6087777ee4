// A model from a PCA that was computed elsewhere.
#pragma once

#include "model/model.hpp"
#include "source/census.hpp"

namespace prinax {

// As prinax_model_create takes them. The vectors' values have been checked.
struct Parts {
    View axes; // k x p
    std::span<const double> variances;
    double total_variance;
    const double* means;
    std::span<const double> scales;
};

// Throws Fault::data if the axes are clearly not orthonormal, or the total does not suit the
// variances.
Model model_from(const Parts& parts, const Census& census, const Options& given, int threads);

} // namespace prinax
