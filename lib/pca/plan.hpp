// The choice of route, and of arithmetic.
#pragma once

#include "model/options.hpp"
#include "source/source.hpp"

namespace prinax {

// The side with the smaller Gram matrix, or the one that the route names if memory allows.
Side choose_side(const Source& source, Route route);

// For Krylov, the side on which A's rows are contiguous if that is faster; else the smaller.
Side choose_krylov_side(const Source& source);

// What the fit may spend on the Krylov route (cost.hpp); not positive if it should not try it.
double krylov_allowance(const Source& source, const Options& options);

// float32 if the data are no wider and a sample suggests that it will be accurate enough. It is
// twice as fast, but a wrong guess wastes a pass.
Precision choose_arithmetic(const Source& source, const Options& options, Side side);

} // namespace prinax
