// How many components a problem of a batch keeps under a rule. Unlike a model, it may keep none.
#pragma once

#include "base/buffer.hpp"
#include "model/options.hpp"

namespace prinax {

// `variances` are all min(n, p) of them, with 0 for the null ones. The columns' variances are as
// analysed, in the same unit. Throws Fault::argument if the rule does not suit the problem.
Index kept_by_rule(const Options& options, Buffer<double> variances,
                   Buffer<double> column_variances, Index rows);

} // namespace prinax
