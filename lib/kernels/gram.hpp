// The fused shift + scale + pack + SYRK: A'A and the column sums of A, in one pass over A.
#pragma once

#include <optional>
#include <variant>

#include "base/matrix.hpp"
#include "kernels/blocked_gram.hpp"
#include "kernels/narrow_gram.hpp"
#include "kernels/schedule.hpp"

namespace prinax {

struct Gram {
    Matrix products;          // the upper triangle; the rest is not initialised
    Buffer<double> sums;      // A'r, where r holds the weights of A's rows, or ones
    bool underflowed = false; // if not, a zero on the diagonal proves a column of zeros
    // The norm of a term that was subtracted. The products are as accurate as those of a matrix
    // whose norm is larger by this much.
    double cancelled = 0;
};

// What it takes to sum the Gram matrix of so many rows.
Workload gram_workload(Index rows, Index order);

// A Gram matrix being summed, a batch of rows at a time, by one team of threads. The team shares
// each packed slab and splits the result. The sum does not depend on the team's size.
template <class T>
class GramSum {
public:
    // Batches have the columns and strides of `like`, and usually no more rows.
    GramSum(const Operand<T>& like, int threads, const Kernels<T>& kernels = active_kernels<T>());

    void add(const Operand<T>& a, const SlabHook* hook = nullptr);

    // Adds column j of the upper triangle to products[0 .. j], and the sum of A's column j to
    // `sum`.
    void add_column_to(Index j, double* products, double& sum) const;

    bool underflowed() const { return underflowed_; }

private:
    std::variant<NarrowGram<T>, BlockedGram<T>> scheme_;
    bool underflowed_ = false;
};

// The total of several teams' sums, always added in the same order.
template <class T>
Gram collect(std::span<const std::optional<GramSum<T>>> sums, Index order, int threads);

// The pass, a block of A's rows at a time. The threads form teams, each with its own sum.
template <class T>
class GramPass {
public:
    // Blocks are laid out and weighted as `like` is, and have no more rows.
    GramPass(const Operand<T>& like, int threads, const Kernels<T>& kernels = active_kernels<T>());

    void add(const Operand<T>& a);

    // The same, where `prepare` sets the map of some rows just before they are needed. Each worker
    // is below the number of threads, and has one call in progress at a time.
    void add(const Operand<T>& a, FunctionRef<void(Range rows, int worker)> prepare);

    Gram finish() const { return collect(sums_.span(), order_, schedule_.threads()); }

private:
    void add_share(const Operand<T>& rows, int team, const SlabHook* hook);

    const Kernels<T>& kernels_;
    Index order_;
    Schedule schedule_;
    PerThread<GramSum<T>> sums_;
};

// The whole pass over one block.
template <class T>
Gram gram(const Operand<T>& a, int threads, const Kernels<T>& kernels = active_kernels<T>());

} // namespace prinax
