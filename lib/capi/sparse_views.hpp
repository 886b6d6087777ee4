// Checks the caller's sparse view, down to each index. Throws Fault::argument.
#pragma once

#include <prinax.h>

#include "base/error.hpp"
#include "base/sparse_view.hpp"

namespace prinax::capi {

SparseView sparse_view(const prinax_view& view, Argument name, int threads);

} // namespace prinax::capi
