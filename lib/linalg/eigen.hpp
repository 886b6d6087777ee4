// The symmetric eigenproblem.
#pragma once

#include <optional>

#include "linalg/back_transform.hpp"
#include "linalg/eigenpairs.hpp"

namespace prinax {

// Reduces the matrix to tridiagonal form once, and answers any number of questions from that. If a
// tridiagonal solver fails, LAPACK's drivers start again from the matrix.
class SymmetricEigen {
public:
    // Reads the upper triangle of a positive semidefinite matrix, whose largest entry is 0 or
    // within 2^+-200.
    SymmetricEigen(Matrix a, int threads);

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

} // namespace prinax
