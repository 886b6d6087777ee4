#include "stats/noise_spectra.hpp"

#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "kernels/gram.hpp"
#include "linalg/eigen.hpp"

namespace prinax {
namespace {

// The factor is drawn and summed this many columns at a time.
constexpr Index columns_per_batch = 384;

} // namespace

NoiseSpectra::NoiseSpectra(std::span<const double> column_variances, double freedom,
                           std::uint64_t seed)
    : variances_(column_variances),
      total_(std::accumulate(variances_.begin(), variances_.end(), 0.0)), freedom_(freedom),
      bits_(seed) {
    variances_.truncate(std::remove(variances_.begin(), variances_.end(), 0.0) -
                        variances_.begin());
    order_ = static_cast<Index>(std::min(freedom, static_cast<double>(variances_.size())));
}

// In (0, 1).
double NoiseSpectra::uniform() { return (static_cast<double>(bits_() >> 12) + 0.5) * 0x1p-52; }

// Marsaglia's polar method, which makes two at a time, and never 0.
double NoiseSpectra::normal() {
    if (spare_normal_ != 0) return std::exchange(spare_normal_, 0);
    for (;;) {
        const double x = 2 * uniform() - 1, y = 2 * uniform() - 1, square = x * x + y * y;
        if (square >= 1) continue;
        const double factor = std::sqrt(-2 * std::log(square) / square);
        spare_normal_ = y * factor;
        return x * factor;
    }
}

// Marsaglia and Tsang's method, which needs two degrees of freedom.
double NoiseSpectra::chi_squared(double freedom) {
    if (freedom < 2) return std::pow(normal(), 2);
    const double d = freedom / 2 - 1.0 / 3;
    for (;;) {
        const double x = normal(), e = x / std::sqrt(9 * d);
        if (e <= -1) continue;
        const double excess = e * (3 + e * (3 + e));
        if (std::log(uniform()) < x * x / 2 + d * (3 * std::log1p(e) - excess))
            return 2 * d * (1 + excess);
    }
}

void NoiseSpectra::draw_column(Index j, double* column) {
    for (Index i = 0; i < order_; ++i) column[i] = i < j ? normal() : 0;
    if (j < order_) column[j] = std::sqrt(chi_squared(freedom_ - static_cast<double>(j)));
    const double factor = std::sqrt(variances_[j] / total_ /
                                    std::inner_product(column, column + order_, column, 0.0));
    for (Index i = 0; i < order_; ++i) column[i] *= factor;
}

// The covariance matrix is F'F, and F F' has the same eigenvalues and is no larger.
Buffer<double> NoiseSpectra::draw(int threads) {
    const Index p = variances_.size();
    Matrix batch(order_, std::min(p, columns_per_batch));
    const Operand<double> rows{batch.view().transposed()};
    threads = threads_for(static_cast<double>(order_ * order_ * batch.columns()), threads);
    std::optional<GramSum<double>> sum(std::in_place, rows, threads);
    for (Index first = 0; first < p; first += batch.columns()) {
        const Index count = std::min(batch.columns(), p - first);
        for (Index j = 0; j < count; ++j) draw_column(first + j, batch.column(j));
        sum->add(rows.row_range(0, count));
    }
    Matrix products = collect<double>({&sum, 1}, order_, threads).products;
    sum.reset();
    return SymmetricEigen(std::move(products), threads).values().copy();
}

} // namespace prinax
