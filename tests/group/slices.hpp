#pragma once

#include "support/api.hpp"

namespace tests {

// The saved model that has all the columns of these saved slices, so that the oracle can judge it.
// Throws unless they agree, bit for bit, on all that is not a column's own.
Bytes joined(const std::vector<Bytes>& slices);

} // namespace tests
