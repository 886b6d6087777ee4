// The control limits of T-squared and Q, for normal data. Each throws Fault::argument if the
// model's rows are too few for so many components.
#pragma once

#include "model/model.hpp"

namespace prinax {

// For a new row from the fitted population.
double t2_limit(const Model& model, double confidence, Index components);
double q_limit(const Model& model, double confidence, Index components);

// The same for a row that was in the fit.
double fitted_t2_limit(const Model& model, double confidence, Index components);
double fitted_q_limit(const Model& model, double confidence, Index components);

} // namespace prinax
