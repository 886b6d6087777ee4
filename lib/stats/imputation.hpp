// Regularised iterative PCA (Josse and Husson, 2012): fills the gaps from a fit, and fits the
// filled table, until the fills settle. working_units.hpp and filling.hpp keep the variances
// unbiased.
#pragma once

#include "model/model.hpp"
#include "source/block_source.hpp"

namespace prinax {

// The source has been weighed as the options say, and has gaps. Throws Fault::argument unless they
// give a count of components below the most, and Fault::solver if the iteration does not converge.
Results fit_with_gaps(BlockSource& source, const Options& options);

} // namespace prinax
