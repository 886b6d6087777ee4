// Extending orthonormal columns by more of them.
#pragma once

#include <cstdint>

#include "base/group.hpp"

namespace prinax {

// What a row of a basis may hold.
enum class Coordinate : std::uint8_t {
    live,
    empty, // 0 in the known columns; its unit vector is the first choice for another
    masked // 0 in every column
};

// Fills the columns after the first `known`, which are orthonormal, so that all are. If those are
// only nearly so, a new column leans on them by at most `slight` times as much as they do on each
// other. With a group, the rows are split over its ranks.
void complete_basis(Matrix& v, Index known, const Buffer<Coordinate>& coordinates, double slight,
                    int threads, Group* group);

} // namespace prinax
