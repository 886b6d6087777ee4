// The choice of route, and of arithmetic.
#pragma once

#include "pca/options.hpp"
#include "pca/source.hpp"

namespace prinax {

// The side with the smaller Gram matrix, or the one that the solver names if memory allows.
Side choose_side(const Source& source, Route solver);

// float32 if the data are float32 and a sample suggests that it will be accurate enough. It is
// twice as fast, but a wrong guess wastes a pass.
Precision choose_arithmetic(const Source& source, const Options& options, Side side);

} // namespace prinax
