// Other readings of a model's axes and variances. Each treats every column on its own, so all of
// them work on a slice.
#pragma once

#include "model/model.hpp"

namespace prinax {

// Both are k x p, and throw Fault::data on overflow.
void data_axes(const Model& model, const MutableView& out);
void correlations(const Model& model, const MutableView& out);

// North's rule of thumb, for this many independent samples.
void variance_errors(const Model& model, double samples, double* errors);

} // namespace prinax
