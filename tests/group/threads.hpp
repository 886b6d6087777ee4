// A prinax_group of threads, which holds its caller to the callbacks' contract.
#pragma once

#include "group/ranks.hpp"

namespace tests {

// What one rank passed to the callbacks.
struct Traffic {
    Size calls = 0;
    Size bytes = 0;
};

// The callback that fails, counted from 0; on every rank, or on one.
struct Breakdown {
    Size call = -1;
    std::optional<int> rank = std::nullopt;
};

Outcomes on_threads(int size, const Work& work, Traffic* traffic = nullptr,
                    const Breakdown& breakdown = {});

} // namespace tests
