#include "pca/moments.hpp"

#include <cmath>

namespace prinax {
namespace {

// Whether sums about a guessed centre are as good as sums about the mean.
bool sound(const Gram& gram, double n, Precision arithmetic) {
    // Below this, a column's mean square has lost digits to underflow.
    const double tiny = arithmetic == Precision::float32 ? 0x1p-70 : 0x1p-800;
    // Subtracting the mean's part may cancel up to two bits.
    constexpr double most_cancelled = 0.75;
    for (Index j = 0; j < gram.sums.size(); ++j) {
        const double mean = gram.sums[j] / n, square = gram.products(j, j) / n;
        const bool constant = square == 0 && gram.products(j, j) == 0 && !gram.underflowed;
        if (!constant &&
            !(square > tiny && square < 0x1p900 && mean * mean <= most_cancelled * square))
            return false;
    }
    return true;
}

} // namespace

Moments measure_moments(Source& source, Precision arithmetic) {
    const Index p = source.columns();
    const auto n = static_cast<double>(source.rows());

    Frame frame{source.guess_centre(), Buffer<double>(p, 0.0), Buffer<double>(p, 1.0)};
    if (arithmetic == Precision::float32)
        for (double& origin : frame.origin) origin = static_cast<float>(origin);
    Gram gram = source.gram(frame.map(), Side::columns, arithmetic);
    if (!sound(gram, n, arithmetic)) {
        // NaN, an extreme magnitude or a bad guess: look at the columns properly and start again.
        gram = {};
        const Columns columns = source.describe();
        for (Index j = 0; j < p; ++j) {
            frame.origin[j] = columns.origin[j] + columns.offset[j];
            frame.scale[j] = normaliser(columns.spread[j]);
        }
        arithmetic = Precision::float64;
        gram = source.gram(frame.map(), Side::columns, arithmetic);
    }

    Moments moments{{std::move(frame.origin), std::move(frame.offset), Buffer<double>(p)},
                    std::move(gram.products),
                    std::move(frame.scale),
                    arithmetic};
    const double* const sums = gram.sums.data();
    for (Index j = 0; j < p; ++j) {
        const double mean = sums[j] / n;
        double* const column = moments.scatter.column(j);
        moments.columns.set(j, moments.columns.origin[j], moments.unit[j], mean, column[j] / n);
        for (Index i = 0; i <= j; ++i) column[i] -= sums[i] * mean;
    }
    return moments;
}

} // namespace prinax
