#include "linalg/small_eigen.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "kernels/kernel_set.hpp"

namespace prinax {
namespace {

// T - shift I = QR, then T = RQ + shift I, on the unreduced block [first, last].
void qr_step(double* d, double* e, Index first, Index last, double* z, Index stride) {
    const auto rotate = active_kernel_set().level2.rotate;
    const double half_gap = (d[last - 1] - d[last]) / 2, square = e[last - 1] * e[last - 1];
    const double shift =
        d[last] -
        square / (half_gap + std::copysign(std::sqrt(half_gap * half_gap + square), half_gap));

    // Rotation k takes (pivot, e[k]) to (r, 0). The square root and the division start together,
    // since each rotation waits for the last.
    double pivot = d[first] - shift, last_cosine = 1, last_sine = 0, gamma = pivot;
    for (Index k = first; k < last; ++k) {
        const double squares = pivot * pivot + e[k] * e[k];
        const double r = std::sqrt(squares), inverse = r * (1 / squares);
        const double cosine = pivot * inverse, sine = e[k] * inverse;
        if (k > first) e[k - 1] = last_sine * r;
        const double next = d[k + 1] - shift;
        pivot = (pivot * next - e[k] * e[k] * last_cosine) * inverse;
        const double next_gamma = cosine * pivot;
        d[k] = gamma + (d[k + 1] - next_gamma);
        gamma = next_gamma;
        last_cosine = cosine;
        last_sine = sine;
        rotate(z + k * stride, z + (k + 1) * stride, stride, cosine, sine);
    }
    e[last - 1] = last_sine * pivot;
    d[last] = gamma + shift;
}

} // namespace

void diagonalise(Index order, double* diagonal, double* beside, double* vectors, Index stride) {
    std::fill_n(vectors, order * stride, 0.0);
    double norm = 0x1p-100; // so that no square underflows
    for (Index j = 0; j < order; ++j) {
        vectors[j * (stride + 1)] = 1;
        norm = std::max({norm, std::abs(diagonal[j]), j > 0 ? std::abs(beside[j - 1]) : 0});
    }

    // The values are needed only to within the rounding of the largest. Nor could a shift resolve
    // an entry below the rounding of its neighbours, so the iteration would stall on it.
    const auto negligible = [&](Index k) {
        const double neighbours = std::abs(diagonal[k]) + std::abs(diagonal[k + 1]);
        return std::abs(beside[k]) <= 0x1p-53 * std::max(norm / 2, neighbours);
    };
    Index steps_left = 30 * order;
    for (Index last = order - 1; last > 0;) {
        Index first = last;
        while (first > 0 && !negligible(first - 1)) --first;
        if (first == last)
            --last;
        else if (steps_left-- == 0)
            fail(Fault::solver, "the QR iteration did not converge");
        else
            qr_step(diagonal, beside, first, last, vectors, stride);
    }
}

} // namespace prinax
