// Block Lanczos for the largest eigenpairs of a positive semidefinite operator, with full
// reorthogonalisation, thick restarts (Wu and Simon, 2000) and locking.
#pragma once

#include <random>

#include "base/precision.hpp"
#include "linalg/eigenpairs.hpp"

namespace prinax {

struct Ritz {
    Eigenpairs pairs;         // with the vectors in the coordinates of the basis
    Buffer<double> residuals; // |C v - value v|
};

// The caller drives it: multiply block() by the operator, pass that to extend(), and look at
// ritz(). Everything stays orthogonal to the locked vectors, so the operator is in effect deflated.
class BlockLanczos {
public:
    // Room for `capacity` vectors and a block beside the locked ones, which must leave the order at
    // least that much. The basis is kept in `precision`, whose range must hold the products.
    BlockLanczos(const Matrix& locked, Index block, Index capacity, std::mt19937_64& random,
                 int threads, Precision precision = Precision::float64);

    Index size() const { return size_; }
    bool full() const { return size_ + block_ > projected_.rows(); }

    // The next vectors, orthonormal.
    const Matrix& block() const { return next_; }

    void extend(const Matrix& product);

    // The `count` largest Ritz pairs.
    Ritz ritz(Index count) const;

    // The vectors that have these coordinates in the basis.
    Matrix vectors(const View& coordinates) const;

    // Shrinks the basis to these Ritz vectors.
    void restart(const Ritz& ritz);

private:
    void store(const Matrix& vectors, Index first);
    Matrix remove_basis(Matrix& w, Index first = 0) const;
    double orthonormalise(Matrix& w);
    double gram_schmidt(Matrix& w);
    void append_next();

    Index locked_;
    Index block_;
    Index size_ = 0;
    Index coupled_ = 0; // the first vector that the next product is not orthogonal to already
    std::mt19937_64& random_;
    int threads_;
    Precision precision_;
    Buffer<char> storage_;
    MutableView basis_; // the locked vectors, size_ others, and a copy of next_
    Matrix next_;
    Matrix remainder_; // of the last product, outside the basis
    Matrix projected_; // the upper triangle of Q'C Q
    Matrix coupling_;  // of the last block to the next
};

// Independent entries of mean 0 and variance 1, the same on every platform.
void fill_random(double* values, Index count, std::mt19937_64& random);

} // namespace prinax
