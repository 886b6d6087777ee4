// From a source that has been checked, and has no gaps, to the results of its fit.
#pragma once

#include "model/model.hpp"
#include "pca/spectrum.hpp"

namespace prinax {

// Takes the cheapest route that meets the contract.
Solution find_spectrum(Source& source, const Options& options);

struct Components {
    Results results;
    Matrix left; // the left singular vectors, if the route gives them accurately enough for scores
};

// Finds the axes of a spectrum, which the caller may have cut, and applies the conventions.
Components find_components(Solution solution, const Options& options);

inline Results find_results(Source& source, const Options& options) {
    return find_components(find_spectrum(source, options), options).results;
}

} // namespace prinax
