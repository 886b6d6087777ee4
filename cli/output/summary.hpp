// What `prinax fit` prints: for people, or for programs.
#pragma once

#include "output/result.hpp"

namespace cli {

std::string summary_text(const Result& result);
std::string summary_json(const Result& result);

} // namespace cli
