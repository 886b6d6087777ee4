// The covariance or correlation matrix itself.
#pragma once

#include "model/options.hpp"
#include "source/source.hpp"

namespace prinax {

// Writes all of the p x p matrix, for a source that has the options' weights and no gaps.
void write_covariance(Source& source, const Options& options, const MutableView& out);

// Writes the symmetric matrix that has this upper triangle. Throws Fault::data on overflow.
void write_symmetric(Matrix upper, const MutableView& out, const char* name, int threads);

} // namespace prinax
