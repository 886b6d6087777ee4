// In a group, one rank finds the spectrum. Eigenvectors are not unique, so ranks with different
// CPUs or thread counts could not each find their own.
#pragma once

#include "pca/spectrum.hpp"

namespace prinax {

// What `find` gives on the leader, whose passes the other ranks serve. Without a group, just that.
std::optional<Spectrum> led(const Problem& problem, FunctionRef<std::optional<Spectrum>()> find);

} // namespace prinax
