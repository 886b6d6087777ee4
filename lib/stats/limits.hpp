// The control limits of T-squared and Q, for a new row from the fitted, normal population.
#pragma once

#include "model/model.hpp"

namespace prinax {

// Both throw Fault::argument if the model's rows are too few for so many components.
double t2_limit(const Model& model, double confidence, Index components);
double q_limit(const Model& model, double confidence, Index components);

} // namespace prinax
