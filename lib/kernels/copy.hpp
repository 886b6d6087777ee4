// Copies an operand to a destination, with both their maps: a pack and an unpack.
#pragma once

#include "kernels/kernel_set.hpp"

namespace prinax {

// Returns whether every value is finite in the destination's type. Allocates nothing.
bool copy(const Operand<double>& a, const Destination<double>& out);

} // namespace prinax
