// Gathers what the report's figures need of the rows, and writes it as a page or a drawing.
#pragma once

#include "fit_options.hpp"
#include "output/files.hpp"
#include "output/result.hpp"
#include "sources/source.hpp"

namespace cli {

void write_report(Output& output, Source& source, const Result& result, const FitOptions& options,
                  const FitSettings& settings);

} // namespace cli
