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

// The pass, a block of A's rows at a time, in arithmetic of type T.
template <class T>
class ProjectionPass {
public:
    // Blocks are laid out and weighted as `like` is, and have no more rows. V has type T, and is
    // read in place.
    ProjectionPass(const Operand<T>& like, const View& v, bool with_cross, int threads);

    void add(const Operand<T>& a);
    Projection finish();

private:
    // What a team keeps from block to block, besides its sums.
    struct Scratch {
        Buffer<T> y;
        std::optional<Multiplier<T>> forward, backward;
    };

    void add_share(const Operand<T>& a, Index team);

    View v_;
    bool with_cross_;
    Schedule schedule_;
    PerThread<Scratch> scratch_;
    PerThread<GramSum<T>> sums_;
    PerThread<LongSum> crosses_;
};

// The whole pass over one block.
template <class T>
Projection project(const Operand<T>& a, const View& v, bool with_cross, int threads);

// The total of the teams' p x q cross products, whose columns are `stride` apart.
Matrix collect_crosses(std::span<const std::optional<LongSum>> crosses, Index p, Index q,
                       Index stride, int threads);

} // namespace prinax
