// Fits and visits an array where it lies.
#pragma once

#include "sources/array.hpp"
#include "sources/source.hpp"

namespace cli {

std::unique_ptr<Source> array_source(Array array, const ReadSettings& settings);

} // namespace cli
