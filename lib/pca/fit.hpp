// The fit: plan, route, results.
#pragma once

#include "pca/model.hpp"
#include "pca/source.hpp"

namespace prinax {

// The source is the whole matrix, or has been placed in a group. The options' vectors suit its
// shape, and any gaps are to be dropped or refused. `scores` has its rows, and a column for every
// component that could be kept.
Model fit(Source& part, const Options& given, const std::optional<MutableView>& scores);

} // namespace prinax
