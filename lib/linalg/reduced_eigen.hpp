// The direct eigensolver: one reduction to tridiagonal form, which gives all the values and then
// any number of vectors.
#pragma once

#include <optional>
#include <variant>

#include "base/precision.hpp"
#include "linalg/merge_tree.hpp"

namespace prinax {

class ReducedEigen {
public:
    // Reads the upper triangle. `scale` is a power of two that brings the largest entry near 1. The
    // vectors' precision is not above that of the reduction.
    ReducedEigen(const Matrix& a, double scale, Precision reduction, Precision vectors,
                 int threads);

    // Falling.
    Buffer<double> values() const;

    Matrix leading_vectors(Index count) const;

    // Forms later vectors in float32.
    void narrow_vectors();

    // A bound on the norm of the part of the matrix that was reduced in float32.
    double float32_norm() const { return float32_norm_; }

private:
    double scale_;
    double float32_norm_ = 0;
    int threads_;
    std::optional<MergeTree> tree_;
    std::variant<std::monostate, Reflectors<double>, Reflectors<float>> q_;
};

// Of the reduction and `count` vectors, in the multiply-adds of a float64 matrix product.
double reduction_cost(Index order, Index count, Precision precision);

} // namespace prinax
