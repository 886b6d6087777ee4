// Fits and visits a sparse matrix, held in compressed rows.
#pragma once

#include "sources/matrix_market.hpp"
#include "sources/source.hpp"

namespace cli {

// The parts have the same columns, and lie one below the other.
std::unique_ptr<Source> sparse_source(std::vector<Triplets> parts, const ReadSettings& settings);

} // namespace cli
