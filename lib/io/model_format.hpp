// A model's fields in the saved format (docs/format.md).
#pragma once

#include "io/container.hpp"
#include "model/model.hpp"

namespace prinax {

Index saved_size(const Results& results);
void save(const Results& results, ByteSink sink);
Results load_results(const ByteSource& source);

} // namespace prinax
