// Lists the cache lines of a block, so that tiles can fetch the next one while they compute.
#pragma once

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "kernels/kernel_set.hpp"

namespace prinax {

// Is called for each slab of an operand's rows once that has been prefetched, and before it is
// packed. It may set those rows' map.
using SlabHook = FunctionRef<void(Range rows)>;

class Prefetcher {
public:
    // Fetches nothing.
    Prefetcher() = default;

    // For blocks with the size and strides of `block`, each fetched over `steps` calls.
    Prefetcher(const View& block, Index steps);

    // For the block whose first element is at `corner`. Prefetching past the data is harmless.
    Lookahead at(const char* corner) const {
        return {corner, offsets_.begin(), offsets_.end(), pace_};
    }

private:
    Buffer<Index> offsets_;
    Index pace_ = 0;
};

} // namespace prinax
