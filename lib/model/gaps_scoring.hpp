// Fills a row's gaps with their conditional mean, given its other values, under the covariance
// V (L - s) V' + s I. V holds the axes, L their variances, and s is a noise variance.
//
// Let W = V sqrt(I - s / L), B the rows of W at the gaps, and z the row with 0 in its gaps. The
// inverse of the covariance is (I - W W') / s, so the fills are B y, where (I - B'B) y = W'z. The
// same y is the ridge regression of the row's values on W, with the penalties s / L.
#pragma once

#include "base/group.hpp"
#include "kernels/kernel_set.hpp"
#include "linalg/small_systems.hpp"
#include "model/model.hpp"
#include "source/gaps.hpp"

namespace prinax {

// A penalty of 0 would leave y undetermined for a row with few values.
constexpr double least_penalty = 1e-13;

struct Shrinkage {
    Buffer<double> penalties; // s / L, from above 0 to 1
    Buffer<double> factors;   // sqrt(1 - s / L)

    // Penalties above 1 count as 1.
    explicit Shrinkage(Buffer<double> noise_over_variance);

    // A null component gets the factor 0, and so takes no part. For a slice this is collective.
    static Shrinkage of(const Model& model, Group* ranks = nullptr);
};

class GapScorer {
public:
    // The axes are float64 with contiguous columns. A column whose scale is 0 has no gaps.
    GapScorer(const View& axes, const Shrinkage& shrinkage, const Affine<double>& map,
              const GapTest& is_gap);

    // Maps a row of raw values into `row`, which may be the same array, with 0 in its gaps. Returns
    // the gaps' columns.
    std::span<const Index> read(const double* raw, double* row);

    // The rest take the row just read. This one fills its gaps, and returns y. It polls the
    // progress callback now and then.
    std::span<const double> complete(double* row);

    // Adds M'M to a k x k matrix, where M holds the rows of V at the gaps.
    void add_gap_products(double* products) const;

    // Adds the regression's equation for each value.
    void add_equations(const double* row, LeastSquares& regression) const;

private:
    double axis(Index column, Index component) const {
        return reinterpret_cast<const double*>(
            axes_.data)[column + component * axes_.column_stride];
    }
    bool gaps_are_many() const { return count_ >= axes_.columns; }
    void gather();
    bool solve_normal_equations();
    void add_tall_product(const double* x, double* y);
    void add_transposed_product(const double* x, double* y);

    View axes_;
    const Shrinkage& shrinkage_;
    Affine<double> map_;
    GapTest is_gap_;
    const KernelSet& kernels_;
    Buffer<Index> gaps_;
    Index count_ = 0;
    Index work_since_poll_ = 0;

    // T is B or B', whichever is tall, so that I - T'T is the smaller system. Vectors and columns
    // are padded with zeros.
    Buffer<double> tall_;
    Index height_ = 0, order_ = 0, stride_ = 0;
    Buffer<double> products_, scores_, fills_;
};

} // namespace prinax
