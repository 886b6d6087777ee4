// Sums, sums of squares and peak magnitudes of an operand's columns.
#pragma once

#include "kernels/prefetcher.hpp"

namespace prinax {

// Surveys up to `columns` columns at a time on one thread, and keeps its scratch from call to call.
class Surveyor {
public:
    Surveyor(Index rows, Index columns, const Kernels<double>& kernels = active_kernels<double>());

    // From now on, prefetch for operands that are laid out like this one.
    void prefetch_like(const View& a);

    // Replaces the results with those of `a`. If its rows are weighted, the sums are as Gram::sums.
    void survey(const Operand<double>& a);

    double sum(Index j) const { return total(j); }
    double squares(Index j) const { return total(padded_ + j); }
    double peak(Index j) const { return results_[2 * padded_ + j]; }

private:
    double total(Index i) const { return earlier_[i] + results_[i]; }

    const Kernels<double>& kernels_;
    Index padded_;
    Index block_rows_;
    Buffer<double> panels_;
    Buffer<double> results_; // the sums of the last few blocks, their squares, and the peaks
    Buffer<double> earlier_; // the sums and squares of the blocks before
    Prefetcher prefetcher_;
};

} // namespace prinax
