// The lowest and the highest values of each column, and the rows that hold them.
#pragma once

#include <array>
#include <cmath>

#include "base/batch.hpp"

namespace cli {

class Extremes {
public:
    // One end of a column's values.
    struct End {
        double value = NAN, next = NAN;        // the outermost, and the nearest that differs
        std::array<Index, 3> rows{-1, -1, -1}; // the first two with `value`, and one with `next`

        bool repeats() const { return rows[1] >= 0; }
    };

    explicit Extremes(std::size_t columns);

    void add(const Batch& batch); // a dense one; gaps and rows of weight 0 do not count

    const std::vector<std::array<End, 2>>& ends() const { return ends_; } // the low, then the high

private:
    bool is_changed_by(const double* row) const;

    std::vector<std::array<End, 2>> ends_;

    // For each end, the columns' `next`, and their `value` once it repeats. A row within the first
    // or equal to the second changes nothing, and arrays let that be tested many columns at a time.
    std::array<std::vector<double>, 2> bounds_, settled_;
};

} // namespace cli
