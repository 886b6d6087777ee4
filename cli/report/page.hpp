// The report: one HTML page that needs no script and no other file.
#pragma once

#include "output/result.hpp"
#include "report/cloud.hpp"

namespace cli {

std::string report_page(const Result& result, const Cloud& cloud);

} // namespace cli
