// The symmetric eigenproblem.
#pragma once

#include "linalg/eigenpairs.hpp"

namespace prinax {

// Answers several questions about one matrix, sharing what work it can.
class SymmetricEigen {
public:
    // Reads the upper triangle, whose entries are finite and far from overflow.
    SymmetricEigen(Matrix a, int threads);

    Index order() const { return a_.rows(); }

    // All the values, falling.
    Buffer<double> values() const;

    Eigenpairs leading(Index count) const;

private:
    Matrix a_;
    int threads_;
};

} // namespace prinax
