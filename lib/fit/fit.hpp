// A whole fit: which rows and columns count, their gaps, the number of components, and the scores.
#pragma once

#include "model/model.hpp"
#include "source/data.hpp"

namespace prinax {

// In each of these, the source is the whole matrix, or has been placed in a group, and the options'
// vectors suit its shape.

// `scores` has the part's rows, and a column for every component that could be kept.
Model fit(Data& part, const Options& given, const std::optional<MutableView>& scores);

// For a source that has the options' weights already, and no gaps.
Model fit_weighted(Source& part, const Options& options);

// Writes all of the p x p covariance or correlation matrix.
void covariance(Data& data, const Options& given, const MutableView& out);

} // namespace prinax
