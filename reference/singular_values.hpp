// The singular values alone, many times sooner than svd() gives them.
#pragma once

#include "reference/matrix.hpp"

namespace reference {

// There are min(rows, columns), falling. Each errs by a few long double roundings of the largest.
Vector singular_values(Matrix a);

} // namespace reference
