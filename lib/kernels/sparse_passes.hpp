// gram(), project() and multiply() for sparse data.
#pragma once

#include "kernels/projection.hpp"
#include "kernels/sparse_operand.hpp"
#include "kernels/sparse_shares.hpp"

namespace prinax {

// Multiplies the stored entries in pairs, or spreads them out for the dense kernel, whichever is
// less work. Unless transposed, it leaves out the columns whose scale is 0, which in sparse data
// can be nearly all.
Gram gram(const SparseView& x, const Affine<double>& map, const double* weights, bool transposed,
          int threads);

// About the multiply-adds that this takes, for a result of the given order.
double sparse_gram_work(const SparseView& x, bool transposed, Index order);

// Projects again and again in the same memory, as the steps of a Krylov method do.
class SparseProjector {
public:
    // Each A differs from `like` in its map at most, and each V has q columns.
    SparseProjector(const SparseOperand& like, Index q, bool with_cross, int threads);

    Projection operator()(const SparseOperand& a, const Matrix& v);

private:
    void start(const SparseOperand& a, int team);
    void add_slab(const SparseOperand& a, int team, Range rows);
    void for_each_member(const SparseOperand& a, int team,
                         FunctionRef<void(LineReader&, Index)> work);

    bool with_cross_;
    int threads_;
    Index slab_rows_;
    Workload load_;
    Schedule schedule_;
    RowShares columns_; // of A, for each member
    RowTable prepared_;
    PerThread<RowTable> slabs_;
    PerThread<GramSum<double>> sums_;
    PerThread<LongSum> crosses_;
    PerThread<LineReader> readers_;
};

// A's rows have no weights.
bool multiply(const SparseOperand& a, const View& b, const Destination<double>& out, int threads);

} // namespace prinax
