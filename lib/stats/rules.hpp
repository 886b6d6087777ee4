// Rules that choose the number of components. Each throws Fault::argument where it does not apply.
#pragma once

#include "model/options.hpp"

namespace prinax {

Index minka_rule(const Scree& scree, const Options& options);
Index horn_rule(const Scree& scree, const Options& options);
Index gavish_donoho_rule(const Scree& scree, const Options& options);

} // namespace prinax
