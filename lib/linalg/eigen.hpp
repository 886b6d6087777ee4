// The symmetric eigenproblem.
#pragma once

#include <optional>

#include "base/eigensolver.hpp"
#include "base/precision.hpp"
#include "linalg/back_transform.hpp"
#include "linalg/eigenpairs.hpp"

namespace prinax {

// Reduces the matrix to tridiagonal form once, and answers any number of questions from that. If a
// tridiagonal solver fails, LAPACK's drivers start again from the matrix.
class SymmetricEigen {
public:
    // Reads the upper triangle of a positive semidefinite matrix, whose largest entry is 0 or
    // within 2^+-200. Precision::float32 allows that arithmetic wherever the results still meet a
    // quarter of the float32 contract.
    SymmetricEigen(Matrix a, int threads, Eigensolver solver = Eigensolver::automatic,
                   Precision precision = Precision::float64);

    Index order() const { return a_.rows(); }

    // All the values, falling.
    const Buffer<double>& values();

    Eigenpairs leading(Index count);

    // The sums of all the values' squares and cubes, which cost only one sweep.
    struct PowerSums {
        double squares;
        double cubes;
    };
    PowerSums power_sums() const;

private:
    Matrix a_;
    int threads_;
    Reduction reduction_;
    Buffer<double> values_;
    std::optional<BackTransform> back_;
};

// The time that leading(count) takes, in the multiply-adds of a float64 matrix product.
double eigen_cost(Index order, Index count, Precision precision = Precision::float64);

} // namespace prinax
