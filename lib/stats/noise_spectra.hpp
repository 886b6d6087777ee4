// The spectra of data whose columns are independent and normal, for parallel analysis.
#pragma once

#include <random>

#include "base/buffer.hpp"

namespace prinax {

// Draws Bartlett's triangular factor of the Wishart matrix, so the cost does not grow with the
// rows. The standard fixes the generator's bits, but not those of its distributions, so they are
// ours.
class NoiseSpectra {
public:
    // Each sample has exactly these column variances, of which those that are 0 are left out.
    // `freedom` is a whole number.
    NoiseSpectra(std::span<const double> column_variances, double freedom, std::uint64_t seed);

    Index order() const { return order_; }
    double total() const { return total_; }

    // The order() variances of one sample, falling, as shares of the total.
    Buffer<double> draw(int threads);

private:
    double uniform();
    double normal();
    double chi_squared(double freedom);
    void draw_column(Index j, double* column);

    Buffer<double> variances_;
    double total_;
    double freedom_;
    Index order_;
    std::mt19937_64 bits_;
    double spare_normal_ = 0;
};

} // namespace prinax
