// The report: one HTML page that needs no script and no other file.
#pragma once

#include "report/figures.hpp"

namespace cli {

std::string report_page(const Result& result, std::span<const Figure> figures);

} // namespace cli
