// Probabilistic PCA (Tipping and Bishop, 1999). In centred and scaled units the model is normal
// with covariance V (L - s I) V' + s I: V are the axes, L their variances and s the noise variance.
#pragma once

#include "model/model.hpp"
#include "source/data.hpp"

namespace prinax {

// Each writes in the data's units. The last two throw Fault::data if the covariance is singular.
void model_covariance(const Model& model, const MutableView& out, int threads);
void model_precision(const Model& model, const MutableView& out, int threads);
void log_likelihood(const Model& model, Data& x, const MutableView& out);

} // namespace prinax
