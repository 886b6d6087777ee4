#include "linalg/eigen.hpp"

#include "linalg/eigen_drivers.hpp"

namespace prinax {

SymmetricEigen::SymmetricEigen(Matrix a, int threads) : a_(std::move(a)), threads_(threads) {}

Buffer<double> SymmetricEigen::values() const { return lapack_eigenvalues(a_); }

Eigenpairs SymmetricEigen::leading(Index count) const {
    return lapack_eigenpairs(a_, count, threads_);
}

} // namespace prinax
