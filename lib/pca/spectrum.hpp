// From the first pass to the leading singular values and right vectors of A, to the contract.
#pragma once

#include "linalg/svd.hpp"
#include "model/tail.hpp"
#include "pca/first_pass.hpp"

namespace prinax {

struct Spectrum {
    Index components;      // k, of which those past the values are null
    Buffer<double> values; // singular values of the framed data, falling
    Matrix vectors;        // of the problem's order
    Tail tail;             // of the squares of the singular values
    Route route;
};

// The part of the total that reaches a fraction. The slack lets one that the exact ratios just
// reach be reached after rounding.
constexpr double enough_variance(double fraction, double total) {
    return (fraction - 1e-14) * total;
}

// The k that the options ask for. `eigenvalues` are all of them, and are read only for a fraction.
Index choose_components(const Options& options, std::span<const double> eigenvalues, Index most);

// Whether a Gram matrix gives these leading eigenvalues, and what they leave of its trace,
// accurately.
bool within(const Trust& trust, std::span<const double> leading, const FirstPass& first);

// Consumes first.gram. Empty if float32 arithmetic proved too coarse.
std::optional<Spectrum> find_spectrum(FirstPass& first, const Options& options);

} // namespace prinax
