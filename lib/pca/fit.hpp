// The fit: plan, route, results.
#pragma once

#include "pca/model.hpp"
#include "pca/source.hpp"

namespace prinax {

// The options suit the data's shape. `scores` has n rows, and a column for every component that
// could be kept.
Model fit(Source& source, const Options& options, const std::optional<MutableView>& scores);

} // namespace prinax
