// The few rows of a long table that are extreme in some column. The checks that follow a fit find
// what they look for among these, so the other rows need not be kept.
#pragma once

#include <cmath>
#include <map>

#include "base/extremes.hpp"

namespace cli {

class Digest {
public:
    Digest(std::size_t columns, int threads) : ends_(columns), threads_(threads) {}

    void add(const Batch& batch);

    const std::map<Index, Batch>& rows() const { return rows_; } // at most six for each column

private:
    // One end of a column. Values are multiplied by outward(side), so the outermost is the largest.
    struct End {
        double value = -HUGE_VAL, next = -HUGE_VAL;
        std::array<Index, 3> rows{-1, -1, -1}; // the first two with `value`, and one with `next`

        bool is_changed_by(double x) const { return x > next && (x != value || rows[1] < 0); }
        void add(double x, Index row);
    };

    void keep_rows(const Batch& batch);

    std::vector<std::array<End, 2>> ends_;
    int threads_;
    std::map<Index, Batch> rows_;
};

} // namespace cli
