// Many small systems (I - G) x = b, where G is symmetric with eigenvalues in [0, 1]. It calls no
// LAPACK, so workers may use it.
#pragma once

#include "base/function_ref.hpp"
#include "base/matrix.hpp"
#include "kernels/kernel_set.hpp"

namespace prinax {

// Makes room for `count` values and their padding to whole vectors, all 0.
void clear_padded(Buffer<double>& buffer, Index count);

class ShortestSolution {
public:
    // G is formed only as far as it is needed.
    struct Products {
        Index order;
        FunctionRef<double(Index j)> diagonal;
        FunctionRef<void(Index j, double* sum)> add_column;
    };

    // Replaces b, which is padded with zeros, by the shortest solution.
    void solve(const Products& g, double* b);

private:
    Index factor(const Products& g);
    void project_on_factor(Index rank, double* x);

    const KernelSet& kernels_ = active_kernel_set();
    Index order_ = 0;
    Matrix factor_; // whose rows are triangular in the order of the pivots
    Buffer<Index> pivots_;
    Buffer<double> diagonal_, work_;
};

} // namespace prinax
