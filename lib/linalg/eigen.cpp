#include "linalg/eigen.hpp"

#include "linalg/eigen_drivers.hpp"
#include "linalg/small_eigen.hpp"
#include "linalg/tridiagonal_eigen.hpp"

namespace prinax {

SymmetricEigen::SymmetricEigen(Matrix a, int threads, Eigensolver, Precision)
    : a_(std::move(a)), threads_(threads), reduction_(reduce_to_tridiagonal(a_, threads)) {}

const Buffer<double>& SymmetricEigen::values() {
    if (values_.empty()) {
        std::optional<Buffer<double>> values = tridiagonal_eigenvalues(reduction_.t);
        values_ = values ? std::move(*values) : lapack_eigenvalues(a_);
    }
    return values_;
}

// The traces of T^2 and T^3.
SymmetricEigen::PowerSums SymmetricEigen::power_sums() const {
    const auto& [diagonal, beside] = reduction_.t;
    PowerSums sums{0, 0};
    for (Index j = 0; j < order(); ++j) {
        const double d = diagonal[j],
                     coupling = beside[j] * beside[j] + (j > 0 ? beside[j - 1] * beside[j - 1] : 0);
        sums.squares += d * d + coupling;
        sums.cubes += d * (d * d + 3 * coupling);
    }
    return sums;
}

Eigenpairs SymmetricEigen::leading(Index count) {
    std::optional<Eigenpairs> pairs =
        order() <= largest_small_order
            ? small_eigenpairs(reduction_.t, count)
            : tridiagonal_eigenpairs(reduction_.t, count, values_, threads_);
    if (!pairs) return lapack_eigenpairs(a_, count, threads_);
    if (!back_) back_.emplace(reduction_, threads_);
    back_->apply(pairs->vectors);
    return std::move(*pairs);
}

// The reduction slows when its matrix no longer fits in the cache.
double eigen_cost(Index order, Index count, Precision) {
    const auto m = static_cast<double>(order);
    return m * m * ((order < 2500 ? 1.3 : 2.6) * m + 2.5 * static_cast<double>(count));
}

} // namespace prinax
