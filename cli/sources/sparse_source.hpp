// Fits and visits a sparse matrix, held in compressed rows.
#pragma once

#include "sources/matrix_market.hpp"
#include "sources/source.hpp"

namespace cli {

std::unique_ptr<Source> sparse_source(Triplets matrix, const ReadSettings& settings);

} // namespace cli
