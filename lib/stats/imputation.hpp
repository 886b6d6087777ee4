// Regularised iterative PCA (Josse and Husson, 2012): the fit of the data whose gaps hold that very
// fit's shrunken reconstruction.
#pragma once

#include "model/model.hpp"
#include "source/block_source.hpp"

namespace prinax {

// The source has been weighed as the options say, and has gaps. Throws Fault::argument unless they
// give a count of components below the most, and Fault::solver if the iteration does not converge.
Results fit_with_gaps(BlockSource& source, const Options& options);

} // namespace prinax
