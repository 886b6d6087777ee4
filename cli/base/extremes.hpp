// The two lowest and the two highest distinct values of each column.
#pragma once

#include <array>

#include "base/batch.hpp"

namespace cli {

// Sides are numbered 0 for the low end of a column and 1 for the high end.
constexpr double outward(int side) { return side == 0 ? -1 : 1; }

class Extremes {
public:
    // A value that the column lacks is infinite, and on the other side.
    struct End {
        double value, next; // the outermost, and the nearest that differs
    };

    Extremes(std::size_t columns, int threads);

    // Gaps and rows of weight 0 do not count. The view is dense, and not of float16.
    void add(const prinax_view& x, std::span<const double> weights = {});
    void add(const Batch& batch);

    std::size_t columns() const { return ends_.size(); }
    End end(std::size_t column, int side) const { return ends_[column][side]; }

private:
    template <class Stored>
    void add_tile(const prinax_view& x, std::span<const double> weights, Index first_row,
                  Index rows, Index first_column);

    std::vector<std::array<End, 2>> ends_;
    int threads_;
};

} // namespace cli
