// The units in which imputation looks for structure.
//
// A column that is far larger than the rest becomes a component by itself, and its gaps are then
// guessed, with far too much confidence, from faint loadings. Standardising prevents that, but on
// spectra or pixels it gives the quiet columns' noise a full vote. So only the largest columns are
// scaled down, to a common ceiling.
#pragma once

#include "base/buffer.hpp"

namespace prinax {

// Each standard deviation over the ceiling, but at most 1. The ceiling is the highest at which
// the squares of the results sum to four for each component; if there are too few columns for that,
// all those that vary get 1.
Buffer<double> capped_deviations(std::span<const double> deviations, Index components);

// How many equal columns these amount to: (sum d^2)^2 / sum d^4.
double effective_columns(std::span<const double> capped);

} // namespace prinax
