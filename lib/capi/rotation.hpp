// Varimax, from the C API's arguments to its outputs.
#pragma once

#include "capi/handles.hpp"

namespace prinax::capi {

// Of the first c components. With a group it is collective, and the model is a slice.
void write_varimax(const Model& m, bool normalize, const prinax_view* rotation,
                   const prinax_view* patterns, double* variances, Index c, std::int32_t threads,
                   Group* slices);

} // namespace prinax::capi
