// A look at the fitted rows for the signs of a result that would mislead.
#pragma once

#include "output/result.hpp"
#include "sources/source.hpp"

namespace cli {

// Refuses a number that probably marks gaps. Returns remarks on any one row or column that decides
// the result.
Names scrutinise(Source& source, const Result& result, const FitSettings& settings);

} // namespace cli
