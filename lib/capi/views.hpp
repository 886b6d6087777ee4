// Checks the caller's views, and turns them into the library's. Each throws Fault::argument.
#pragma once

#include <prinax.h>

#include "base/view.hpp"

namespace prinax::capi {

View input_view(const prinax_view* view, const char* name);

// `input`, if any, is what the call reads while it writes.
MutableView output_view(const prinax_view* view, const char* name, Index rows, Index columns,
                        const View& input = {});

} // namespace prinax::capi
