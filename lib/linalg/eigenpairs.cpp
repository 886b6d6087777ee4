#include "linalg/eigenpairs.hpp"

#include <cmath>

#include "kernels/gram.hpp"

namespace prinax {

Eigenpairs largest_first(Eigenpairs rising, Index count) {
    std::ranges::reverse(rising.values);
    rising.values.truncate(count);
    Matrix& vectors = rising.vectors;
    if (vectors.columns() == 0) return rising;
    for (Index j = 0, k = vectors.columns() - 1; j < std::min(k, count); ++j, --k)
        std::swap_ranges(vectors.column(j), vectors.column(j + 1), vectors.column(k));
    vectors.keep_columns(count);
    return rising;
}

bool orthonormal(const Matrix& vectors, int threads) {
    constexpr double tolerance = 1e-11;
    const Matrix products = gram<double>({vectors.view()}, threads).products;
    for (Index j = 0; j < products.columns(); ++j)
        for (Index i = 0; i <= j; ++i)
            if (!(std::abs(products(i, j) - (i == j ? 1 : 0)) <= tolerance)) return false;
    return true;
}

} // namespace prinax
