// An open stream's fields in the saved format (docs/format.md).
#pragma once

#include <variant>

#include "io/bounded_format.hpp"
#include "stream/stream.hpp"

namespace prinax {

using AnyStream = std::variant<Stream, BoundedStream>;

Index saved_size(const StreamState& state);
void save(const StreamState& state, ByteSink sink);
AnyStream load_stream(const ByteSource& source);

} // namespace prinax
