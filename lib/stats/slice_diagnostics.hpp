// Projections and distances of rows whose columns are split over a group.
#pragma once

#include "source/data.hpp"
#include "stats/diagnostics.hpp"

namespace prinax {

// Both are collective, and the part has been placed. Errors are those of a transform.

// Each rank gets its own columns.
void project_slice(const Model& slice, Data& part, const MutableView& projection, Index components);

// Every rank gets all the results. A gap is an error under every rule.
void diagnose_slice(const Model& slice, Data& part, Index components, const Diagnosis& out);

} // namespace prinax
