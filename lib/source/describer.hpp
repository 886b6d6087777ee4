// Finds the mean and the spread of dense columns, usually in one reading of them.
#pragma once

#include "kernels/survey.hpp"
#include "source/columns.hpp"
#include "source/frame.hpp"

namespace prinax {

// Some rows of X with their weights, and the columns' mask.
struct WeightedRows {
    View x;
    const double* roots; // null for weights of 1
    const double* mask;  // null, or 0 for each column that is left out

    double weight() const;

    WeightedRows row_range(Index first, Index count) const {
        return {x.row_range(first, count), roots ? roots + first : nullptr, mask};
    }
    WeightedRows column_range(Index first, Index count) const {
        return {x.column_range(first, count), roots, mask ? mask + first : nullptr};
    }
};

// Reading fewer columns at a time in C order would waste most of each page.
constexpr Index narrowest_slab = 96;

// Describes the columns of one set of rows, on one thread.
class Describer {
public:
    // It reads `width` of these columns at a time. The rows have some weight.
    Describer(const WeightedRows& rows, Index width);

    // Writes the statistics of some of the columns into `result`, from its column `first` on.
    void describe(const WeightedRows& some, Columns& result, Index first);

private:
    void survey(const WeightedRows& rows) {
        surveyor_.survey({rows.x, frame_.map(), false, rows.roots});
    }
    void describe_slab(const WeightedRows& slab, Columns& result, Index first);
    bool reading_was_accurate(Index columns) const;

    double weight_;
    Index heaviest_row_;
    Index sampled_rows_;
    double sampled_weight_;
    Frame frame_;
    Surveyor surveyor_;
};

// Writes the statistics of all the rows' columns into `result`, from its column `first` on.
void describe_columns(const WeightedRows& rows, Columns& result, Index first, int threads);

// Sets the frame whose origin is the heaviest of the rows, and which leaves out masked columns.
void start_frame(const WeightedRows& rows, Index heaviest, Frame& frame);

// The row of greatest weight among the first `rows`.
Index heaviest_row(const double* roots, Index rows);

} // namespace prinax
