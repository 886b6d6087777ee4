#include "source/dominant.hpp"

#include <cmath>
#include <numeric>

#include "kernels/gram.hpp"
#include "kernels/multiply.hpp"
#include "linalg/eigen.hpp"
#include "source/frame.hpp"

namespace prinax {
namespace {

// Deflation pays if the directions hold this share of the variance. It then makes the errors about
// three times smaller.
constexpr double least_share = 0.5;

// It is seldom needed if the other variances average more than this share of the largest.
constexpr double ample_rest = 1e-3;

// An eigenvalue below this share of the largest has no accurate axis, so its direction is 0.
constexpr double least_value = 1e-10;

} // namespace

// As on the Gram route, each eigenpair (l, u) of the sample's S S' gives an axis S'u / sqrt(l).
Matrix dominant_directions(const Operand<double>& sample, int threads) {
    if (sample.rows() < rows_for_dominant / 2) return {};
    Matrix products = gram(sample.transposed(), threads).products;
    double total = 0;
    for (Index i = 0; i < sample.rows(); ++i) total += products(i, i);
    if (!moderate(std::sqrt(total))) return {};

    auto [values, left] = SymmetricEigen(std::move(products), 1).leading(deflated_directions);
    const double held = std::accumulate(values.begin(), values.end(), 0.0);
    const double mean_rest = (total - held) / static_cast<double>(sample.columns());
    if (held < least_share * total || mean_rest > ample_rest * values[0]) return {};
    for (Index j = 0; j < values.size(); ++j)
        for (Index i = 0; i < left.rows(); ++i)
            left(i, j) *= values[j] > least_value * values[0] ? 1 / std::sqrt(values[j]) : 0;
    Matrix directions(sample.columns(), values.size());
    multiply(sample.transposed(), std::as_const(left).view(), {directions.view()}, threads);
    return directions;
}

} // namespace prinax
