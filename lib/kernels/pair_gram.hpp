// The Gram matrix of sparse data, from the products of each row's entries in pairs.
#pragma once

#include "kernels/gram.hpp"
#include "kernels/sparse_operand.hpp"

namespace prinax {

// The multiply-adds that so many products are worth, in a result of this order.
double pair_work(double entries, double pairs, Index order);

class PairGram {
public:
    // Counts the entries. Column j of A is column place[j] of the result, or is left out if that is
    // `order`.
    PairGram(const SparseView& x, const Affine<double>& map, const double* weights, bool transposed,
             std::span<const Index> place, Index order, int threads);

    double work() const { return work_; }
    Gram sum() const;

private:
    struct Entry {
        Index place; // in the bordered matrix
        double value;
    };
    using RowVisitor = FunctionRef<void(std::span<const Entry>)>;

    Entry* start_row(Index i, Entry* row) const;
    Entry* append(Index i, Index j, double value, Entry* end) const;
    void read_rows(Range rows, RowVisitor visit) const;
    void gather_rows(Range rows, RowVisitor visit) const;
    Gram remove_shift(FunctionRef<void(Index, double*)> column_of, int threads) const;

    SparseOperand a_;
    std::span<const Index> place_;
    Index order_;
    Index border_; // the columns that come before A's
    int threads_;
    Buffer<Index> entries_before_; // each row, at most, with the border's
    double work_ = 0;
};

} // namespace prinax
