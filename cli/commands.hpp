// The subcommands.
#pragma once

#include "base/settings.hpp"

namespace cli {

void fit(FitSettings settings);
void transform(TransformSettings settings);
void info(const InfoSettings& settings);

} // namespace cli
