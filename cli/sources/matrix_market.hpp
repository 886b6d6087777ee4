// The Matrix Market exchange format (Boisvert, Pozo and Remington, 1996), for real matrices.
#pragma once

#include <variant>

#include "base/input_file.hpp"
#include "sources/array.hpp"

namespace cli {

// Even an empty row takes memory, so one short line could otherwise ask for all of it.
constexpr Index longest_side = 250'000'000;

struct Triplets {
    struct Entry {
        std::int32_t row, column; // from 0
        double value;
    };

    Index rows = 0, columns = 0;
    std::vector<Entry> entries;
};

// A symmetric matrix comes back with both of its halves.
std::variant<Array, Triplets> read_matrix_market(InputFile file, const ReadSettings& settings);

} // namespace cli
