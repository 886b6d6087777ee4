// The least-squares scores of a row that has gaps.
#pragma once

#include "linalg/shortest_solution.hpp"
#include "source/gaps.hpp"

namespace prinax {

// Let z be a mapped row with 0 in its gaps, and B the rows of the axes V at those gaps. The scores
// are the shortest t that solves (I - B'B) t = V'z. For orthonormal axes these are the normal
// equations of the values that are there; for shorter axes, those of a ridge regression.
//
// With B t in its gaps, the row has the scores t and no residual there, so it can go on as any
// other.
class GapScorer {
public:
    // The axes are float64 with contiguous columns. Those marked in `unused`, if it is not null,
    // take no part. A column whose scale is 0 has no gaps.
    GapScorer(const View& axes, const std::uint8_t* unused, const Affine<double>& map,
              const GapTest& is_gap);

    // Maps a row of raw values in place, and returns the columns of its gaps.
    std::span<const Index> read(double* row);

    // Adds B'B, for the row just read, to a c x c matrix.
    void add_gap_products(double* products) const;

    // Fills the gaps of the row just read, and returns its scores.
    std::span<const double> complete(double* row);

private:
    void gather_into(double* b, Index gap_step, Index axis_step) const;
    void gather();
    void solve(double* b);
    double* tall_column(Index j) { return tall_.data() + j * stride_; }
    void add_tall_product(const double* x, double* y);
    void add_transposed_product(const double* x, double* y);

    View axes_;
    const std::uint8_t* unused_;
    Affine<double> map_;
    GapTest is_gap_;
    const KernelSet& kernels_;
    Buffer<Index> gaps_;
    Index count_ = 0;

    // M is B or B', whichever is tall, so that I - M'M is the smaller system. Vectors and columns
    // are padded with zeros.
    Buffer<double> tall_;
    Index height_ = 0, order_ = 0, stride_ = 0;
    Buffer<double> scores_, fills_;
    ShortestSolution solver_;
};

} // namespace prinax
