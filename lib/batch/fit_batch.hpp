// Fits every problem of a batch. Threads split the batch, and never a problem.
#pragma once

#include "base/error.hpp"
#include "batch/batch.hpp"
#include "model/options.hpp"

namespace prinax {

struct Failures {
    Index count = 0;
    Index first = -1;
    Report report; // of the first
};

// The problems, the options and the outputs have been checked against each other.
Failures fit_batch(const Problems& problems, const Options& options, const BatchOutputs& outputs,
                   int threads);

} // namespace prinax
