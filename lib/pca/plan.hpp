// The choice of route, and of arithmetic.
#pragma once

#include "pca/options.hpp"
#include "pca/source.hpp"

namespace prinax {

// The side with the smaller Gram matrix, or the one that the solver names if memory allows.
Side choose_side(const Source& source, Route solver);

// What the fit may spend on the Krylov route (cost.hpp); not positive if it should not try it.
double krylov_allowance(const Source& source, const Options& options, Side side);

// float32 if the data are no wider and a sample suggests that it will be accurate enough. It is
// twice as fast, but a wrong guess wastes a pass.
Precision choose_arithmetic(const Source& source, const Options& options, Side side);

} // namespace prinax
