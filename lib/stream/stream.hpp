// Rows that are seen once.
#pragma once

#include "model/model.hpp"
#include "source/data.hpp"
#include "stream/summary.hpp"

namespace prinax {

// Small batches wait here, in float64, until there are enough rows to repay a Gram matrix.
struct PendingRows {
    Index count = 0;
    double total = 0; // of the weights
    bool weighted = false;
    Matrix values;          // a row to each column; 0 where masked
    Buffer<double> weights; // all positive
};

// What a checkpoint stores.
struct StreamState {
    Index columns;
    Buffer<double> column_weights; // empty for ones
    Index rows = 0;
    Type type = Type::float64;
    Summary summary = {};
    PendingRows pending = {};
    double squared_weights = 0; // the sum of the squares of all the rows' weights

    double weight() const { return summary.weight() + pending.total; }
};

// Each call changes nothing if it throws.
class Stream {
public:
    explicit Stream(StreamState state);

    // Throws Fault::memory if the machine could not solve for this many columns.
    static void require_memory(Index columns);

    // Pending rows are absorbed at this count, and have room for one small batch more.
    static Index rows_to_absorb(Index columns);
    static PendingRows room_for_pending(Index columns);

    const StreamState& state() const { return state_; }

    // The batch has the stream's columns. `weights` is empty, or one for each row.
    void push(Data& data, std::span<const double> weights);

    // As push(), for one row of weight 1, if a copy is all that it needs. Else does nothing.
    bool try_push(const View& row);

    // The other has the same columns.
    void merge(const Stream& other, int threads);

    // With a group, of all its ranks' streams. The options' vectors suit the columns.
    Model solve(Options options, int threads, Group* group) const;

private:
    void count(Index rows, double squared_weights, Type type);
    void hold(Data& batch, std::span<const double> weights);
    Index copy_rows(const View& x, const double* weights, Index to);
    void absorb_pending(Summary& summary, Index count, bool weighted, int threads) const;

    StreamState state_;
    Index rows_to_absorb_ = 0;
    Buffer<Index> masked_;
};

} // namespace prinax
