// The transform of rows whose columns are split over a group, by the slices of a model.
#pragma once

#include "model/model.hpp"
#include "source/data.hpp"

namespace prinax {

// Collective. The part has been placed, and every rank gets all the scores. Errors are those of
// transform().
void transform_slice(const Model& slice, Data& part, const MutableView& scores, bool whiten,
                     const RowWeights* fitted = nullptr);

} // namespace prinax
