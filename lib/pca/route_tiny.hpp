// The route for a handful of columns and rows, where the other routes' fixed costs would dominate.
#pragma once

#include "pca/spectrum.hpp"

namespace prinax {

// Empty if the data are not tiny, or hold NaN, Inf or extreme magnitudes.
std::optional<Solution> solve_tiny(Source& source, const Options& options);

} // namespace prinax
