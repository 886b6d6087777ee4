// An oracle's arithmetic in double, by plain calls of the BLAS and LAPACK. At order 500 it is many
// times sooner than long double, and still has nine digits more than float32.
#pragma once

#include "support/contract.hpp"

namespace tests {

extern const Arithmetic in_doubles;

} // namespace tests
