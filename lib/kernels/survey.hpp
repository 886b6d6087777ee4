// Sums, sums of squares and peak magnitudes of an operand's columns.
#pragma once

#include "base/buffer.hpp"
#include "kernels/kernel_set.hpp"

namespace prinax {

// Surveys up to `columns` columns at a time on one thread, and keeps its scratch from call to call.
class Surveyor {
public:
    Surveyor(Index rows, Index columns, const Kernels<double>& kernels = active_kernels<double>());

    // Replaces the results with those of `a`.
    void survey(const Operand<double>& a);

    double sum(Index j) const { return results_[j]; }
    double squares(Index j) const { return results_[padded_ + j]; }
    double peak(Index j) const { return results_[2 * padded_ + j]; }

private:
    const Kernels<double>& kernels_;
    Index padded_;
    Index block_rows_;
    Buffer<double> panels_;
    Buffer<double> results_;
};

} // namespace prinax
