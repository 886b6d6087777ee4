// Checks the views of a batch, and turns them into the library's. Each throws Fault::argument.
#pragma once

#include "batch/batch.hpp"
#include "capi/views.hpp"

namespace prinax::capi {

Problems checked_problems(const prinax_view* view, int threads);

// An output with a rows x columns matrix for each problem; empty if `view` is null. Without `rows`,
// each matrix has the rows of its problem.
std::optional<MutableStack> checked_stack(const prinax_view* view, Argument name,
                                          const Problems& problems, std::optional<Index> rows,
                                          Index columns);

} // namespace prinax::capi
