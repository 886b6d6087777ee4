// The report as one SVG drawing.
#pragma once

#include "report/figures.hpp"

namespace cli {

// Several figures go two abreast, with their captions. A single one is bare, for use in a document.
std::string report_sheet(std::span<const Figure> figures);

} // namespace cli
