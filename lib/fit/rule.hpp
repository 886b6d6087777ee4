// Lets a rule choose k from the whole spectrum.
#pragma once

#include "pca/spectrum.hpp"

namespace prinax {

// Cuts the spectrum, which has every component, to the count that options.rule gives.
void apply_rule(Solution& solution, const Options& options);

} // namespace prinax
