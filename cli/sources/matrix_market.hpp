// The Matrix Market exchange format (Boisvert, Pozo and Remington, 1996), for real matrices.
#pragma once

#include <variant>

#include "base/input_file.hpp"
#include "sources/array.hpp"

namespace cli {

constexpr std::string_view matrix_market_signature = "%%MatrixMarket";

struct Triplets {
    struct Entry {
        std::int32_t row, column; // from 0
        double value;
    };

    Index rows = 0, columns = 0;
    std::vector<Entry> entries;
};

// A symmetric matrix comes back with both of its halves.
std::variant<Array, Triplets> read_matrix_market(InputFile file, const std::string& encoding);

} // namespace cli
