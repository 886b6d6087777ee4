// Some consecutive rows, as every source hands them out.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "base/settings.hpp"

namespace cli {

struct Batch {
    Index first = 0, rows = 0;         // the first row's place in the table, from 0
    std::vector<double> values;        // rows x variables, with NaN for a gap
    std::optional<prinax_view> sparse; // in place of the values
    std::vector<double> weights;       // none, or one for each row
    Names labels;                      // rows x label columns

    double weight(Index row) const { return weights.empty() ? 1 : weights[row]; }
};

// Whether no value is a gap or infinite.
bool are_finite(std::span<const double> values);

// A batch of about 4 MiB: large enough to share among threads, small beside the memory in use.
inline Index batch_rows(std::size_t columns) {
    return std::clamp<Index>((1 << 19) / std::max<Index>(static_cast<Index>(columns), 1), 1,
                             1 << 15);
}

} // namespace cli
