// The pass of projection.hpp with its cross product, for at most vector_grain vectors. That is too
// little arithmetic to repay packing, so the kernel reads A's rows in place.
#pragma once

#include "kernels/projection.hpp"

namespace prinax {

class RoundTripPass {
public:
    static bool suits(const View& a, Index vectors);

    // Blocks are laid out and weighted as `like` is, and have no more rows. They have a map.
    RoundTripPass(const Operand<double>& like, const Matrix& v, int threads);

    void add(const Operand<double>& a);
    Projection finish();

private:
    void add_share(const Operand<double>& a, Index team);

    Index p_, q_; // the shape of V
    Schedule schedule_;
    const double* column_factors_; // A's scales or weights; null if there are none
    bool masked_;                  // whether one of them is 0
    Matrix padded_;                // V, as the kernel takes it

    PerThread<Buffer<double>> scores_;
    PerThread<GramSum<double>> sums_;
    PerThread<LongSum> crosses_;
};

} // namespace prinax
