// Checks the caller's sparse view, down to each index. Throws Fault::argument.
#pragma once

#include <prinax.h>

#include "base/sparse_view.hpp"

namespace prinax::capi {

SparseView sparse_view(const prinax_view& view, const char* name, int threads);

} // namespace prinax::capi
