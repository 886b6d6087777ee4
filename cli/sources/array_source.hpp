// Fits and visits an array where it lies.
#pragma once

#include "sources/array.hpp"
#include "sources/source.hpp"

namespace cli {

// The parts have the same columns, and lie one below the other.
std::unique_ptr<Source> array_source(std::vector<Array> parts, const ReadSettings& settings);

} // namespace cli
