// The moments of Y = A V, in one pass over A and without storing Y.
#pragma once

#include "kernels/gram.hpp"
#include "kernels/multiply.hpp"

namespace prinax {

struct Projection {
    Gram gram;    // of Y, whose rows have A's weights
    Matrix cross; // A'Y, if it was asked for
};

// What it takes to project so many rows of length p on q vectors.
Workload projection_workload(Index rows, Index p, Index q, bool with_cross);

// The pass, a block of A's rows at a time.
class ProjectionPass {
public:
    // Blocks are laid out and weighted as `like` is, and have no more rows.
    ProjectionPass(const Operand<double>& like, const Matrix& v, bool with_cross, int threads);

    void add(const Operand<double>& a);
    Projection finish();

private:
    // What a team keeps from block to block, besides its sums.
    struct Scratch {
        Matrix y;
        std::optional<Multiplier<double>> forward, backward;
    };

    void add_packed(const Operand<double>& a, Index team);
    void add_round_trips(const Operand<double>& a, Index team);

    const Matrix& v_;
    const double* column_factors_; // scales or weights; null if there are none
    bool masked_;                  // whether one of them is 0
    bool with_cross_;
    bool round_trips_;
    Schedule schedule_;
    Matrix padded_; // V, as the round-trip kernel takes it
    PerThread<Scratch> scratch_;
    PerThread<GramSum<double>> sums_;
    PerThread<LongSum> crosses_;
};

// The whole pass over one block.
Projection project(const Operand<double>& a, const Matrix& v, bool with_cross, int threads);

// Whether a pass with at most vector_grain columns and the cross product takes the fastest kernel.
bool suits_round_trips(const View& a);

} // namespace prinax
