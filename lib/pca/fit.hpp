// The fit: plan, route, results.
#pragma once

#include "model/model.hpp"
#include "source/block_source.hpp"

namespace prinax {

// The results alone, for a source that has been weighed and checked, and has no gaps.
Results find_results(Source& source, const Options& options);

// The same for one that has gaps to fill.
using Imputer = Results (*)(BlockSource& source, const Options& options);

// The source is the whole matrix, or has been placed in a group. The options' vectors suit its
// shape, and if they ask for imputation there is an imputer. `scores` has its rows, and a column
// for every component that could be kept.
Model fit(Source& part, const Options& given, const std::optional<MutableView>& scores,
          Imputer impute = nullptr);

} // namespace prinax
