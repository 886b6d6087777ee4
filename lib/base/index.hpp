// The one integer type of sizes, strides and positions.
#pragma once

#include <cstdint>

namespace prinax {

using Index = std::int64_t;

constexpr Index ceil_div(Index a, Index b) { return (a + b - 1) / b; }
constexpr Index round_up(Index a, Index multiple) { return ceil_div(a, multiple) * multiple; }

template <class T>
constexpr Index bytes_of = sizeof(T);

constexpr Index cache_line = 64;

} // namespace prinax
