// An open stream's fields in the saved format (docs/format.md).
#pragma once

#include "io/container.hpp"
#include "stream/stream.hpp"

namespace prinax {

Index saved_size(const StreamState& state);
void save(const StreamState& state, ByteSink sink);
StreamState load_stream(const ByteSource& source);

} // namespace prinax
