// The scores of a few sparse rows, in time proportional to their entries and with no allocation.
//
// A row's scores are those of a row of zeros, plus a term for each entry. The two parts cancel in a
// column whose mean is large beside its spread, so they are summed in twice the precision.
#pragma once

#include "base/sparse_view.hpp"
#include "model/model.hpp"

namespace prinax {

// Returns false if x is better served by transform(), or needs it to name an error.
bool transform_few_entries(const Model& model, const SparseView& x, const MutableView& scores,
                           bool whiten);

} // namespace prinax
