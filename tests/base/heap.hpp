// This program's ::operator new, which counts, and fails when told to.
#pragma once

#include <functional>
#include <limits>

#include "support/array.hpp"

namespace tests {

struct HeapUse {
    Size requests; // including those refused
    Size peak;     // in bytes, above the start
    Size kept;     // in bytes, at the end
};

// The requests to refuse, counted from 0.
struct Refusals {
    Size first = std::numeric_limits<Size>::max();
    Size last = std::numeric_limits<Size>::max();
};

// What all threads do with the heap while `work` runs.
HeapUse watch_heap(const std::function<void()>& work, Refusals refusals = {});

} // namespace tests
