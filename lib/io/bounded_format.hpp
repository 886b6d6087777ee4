// The fields of a stream of bounded rank in the saved format (docs/format.md).
#pragma once

#include "io/container.hpp"
#include "stream/bounded.hpp"

namespace prinax {

Index saved_size(const BoundedState& state);
void save(const BoundedState& state, ByteSink sink);

// Reads what follows the fields that every stream starts with.
BoundedState read_bounded(ContainerReader& reader, BoundedState state, std::int32_t parts);

// The bit of a stream's parts that marks it as bounded.
constexpr std::int32_t bounded_part = 16;

} // namespace prinax
