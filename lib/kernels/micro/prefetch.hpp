// Fetching the next block from inside a kernel's loop.
#pragma once

#include "kernels/kernel_set.hpp"
#include "simd/lanes.hpp"

namespace prinax::micro {

// Into the second-level cache, where the lines do not displace the panels.
PRINAX_INLINE void prefetch_some(Lookahead& ahead) {
    const Index* const stop = ahead.next + simd::least(ahead.pace, ahead.end - ahead.next);
    for (; ahead.next != stop; ++ahead.next) __builtin_prefetch(ahead.base + *ahead.next, 0, 2);
}

} // namespace prinax::micro
