// A stream of bounded rank r. It keeps r rows that have nearly the scatter of all the rows so far,
// and folds new ones into those r at a time, however they are batched.
#pragma once

#include "model/slices.hpp"
#include "source/data.hpp"
#include "stream/history.hpp"
#include "stream/truncation.hpp"

namespace prinax {

// The options that only the opening of a stream reads.
struct StreamOptions {
    Index max_rank = 0; // 0 for an exact stream
    bool keep_scores = false;
};

// What is known of the rows that have been folded, besides the rows that are kept of them.
struct Folded {
    double weight = 0;
    Columns columns;
    Index kept = 0;
    Loss loss = {};
};

// What a checkpoint stores. Rows are in the data's own units, a row to each column of a Matrix.
struct BoundedState {
    Index columns = 0; // of this slice
    Index whole_columns = 0;
    Index first_column = 0;
    Index max_rank = 0;
    bool keeps_scores = false;
    bool scaled = false; // whether the caller gave the scales
    Index rows = 0;
    Type type = Type::float64;
    double squared_weights = 0;
    Index pending = 0;

    Buffer<double> column_weights = {}, scales = {};
    Folded folded = {};
    Matrix kept_rows = {};
    Matrix pending_rows = {}; // 0 where masked
    Buffer<double> pending_weights = {};
    History history = {};

    Index rank() const { return std::min(max_rank, whole_columns); }

    // Makes the arrays, as for no rows. Throws Fault::memory if the stream would not fit.
    void make_room();
};

// Each call changes nothing if it throws. With a group it is collective, and each rank has a slice.
class BoundedStream {
public:
    explicit BoundedStream(BoundedState state);

    // Takes the options' scales and column weights.
    BoundedStream(Index columns, const Options& options, const StreamOptions& kind, Group* group);

    const BoundedState& state() const { return state_; }

    // The batch has the stream's columns. `weights` is empty, or one for each row.
    void push(Data& data, std::span<const double> weights, Group* group);

    void merge(const BoundedStream& other, int threads);

    // The options' vectors suit the columns.
    Model solve(const Options& given, int threads, Group* group) const;

private:
    struct Draft;

    Placement placement(Index rows, Group* group) const;
    Options with_own_units(Options options) const;
    Census census(Index height, double weight, Group* group) const;
    void fold(Draft& draft, const Layer& later, const Matrix& later_rows);
    void fold_pending(Draft& draft);
    bool take(Draft& draft, const View& x, const double* weights);
    void commit(Draft draft);
    BoundedStream all_folded(int threads) const;

    BoundedState state_;
    Matrix spare_rows_; // where a fold writes, so that the kept rows outlast a failure
    Buffer<Index> masked_;
};

// The stream of these runs of columns, side by side. They are of slices of one stream.
BoundedState side_by_side(std::span<const Piece<BoundedState>> pieces);

} // namespace prinax
