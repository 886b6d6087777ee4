// The choice of route, from what the source says that its passes cost.
#pragma once

#include "model/options.hpp"
#include "source/source.hpp"

namespace prinax {

// The side with the smaller Gram matrix, or the one that the route names if memory allows.
Side choose_side(const Source& source, Route route);

// The side from which a step of the Krylov route is cheaper.
Side choose_krylov_side(const Source& source, const Options& options);

// What the fit may spend on the Krylov route (cost.hpp); not positive if it should not try it.
double krylov_allowance(const Source& source, const Options& options);

} // namespace prinax
