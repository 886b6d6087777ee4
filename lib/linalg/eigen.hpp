// The symmetric eigenproblem.
#pragma once

#include <optional>

#include "base/eigensolver.hpp"
#include "linalg/eigenpairs.hpp"
#include "linalg/reduced_eigen.hpp"

namespace prinax {

// Does only the work that the questions need. A few pairs of a large matrix come from an iteration;
// anything else from one reduction, which then answers every later question. If that fails,
// LAPACK's drivers start again from the matrix.
class SymmetricEigen {
public:
    // Reads the upper triangle of a positive semidefinite matrix, whose largest entry is 0 or
    // within 2^+-200. Precision::float32 allows that arithmetic wherever a check shows that the
    // pairs meet half of the float32 contract.
    SymmetricEigen(Matrix a, int threads, Eigensolver solver = Eigensolver::automatic,
                   Precision precision = Precision::float64);

    Index order() const { return a_.rows(); }
    Precision vector_precision() const { return vector_precision_; }

    // All the values, falling. Each is within a few roundings of the largest, in the precision.
    // With float32, a later call of leading() may replace them by better ones.
    const Buffer<double>& values();

    Eigenpairs leading(Index count);

    // Allows float32 arithmetic for later vectors, while the values keep their precision.
    void allow_float32_vectors();

    // Of the values after the first `count`. If an iteration found those, the sums are estimates,
    // good to a few percent.
    PowerSums tail_sums(Index count);

    // Both triangles.
    const Matrix& whole_matrix();

private:
    bool reduce();
    std::optional<Eigenpairs> find_in_our_way(Index count);
    bool accept(const Eigenpairs& pairs, double float32_norm);

    Matrix a_;
    bool mirrored_ = false;
    double scale_; // a power of two, that brings the largest entry near 1
    int threads_;
    Eigensolver solver_;
    Precision vector_precision_;
    Precision value_precision_; // raised to float64 if a check fails
    std::optional<ReducedEigen> reduced_;
    Buffer<double> values_;
    Eigenpairs iterated_; // with a few more pairs than were wanted, which may not have converged
};

// The time that leading(count) takes, in the multiply-adds of a float64 matrix product.
double eigen_cost(Index order, Index count, Precision allowed = Precision::float64);

} // namespace prinax
