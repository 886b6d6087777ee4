// Completes a table from a model.
#pragma once

#include "model/model.hpp"
#include "source/data.hpp"

namespace prinax {

// Copies x, with each gap replaced by its conditional mean, whatever the model's rule for gaps.
// Masked columns are copied as they are. Throws Fault::data on Inf, or on overflow in the output.
void impute(const Model& model, Data& x, const MutableView& completed);

} // namespace prinax
