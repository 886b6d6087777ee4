// The Krylov route: a few leading components from products with the data, without a Gram matrix.
#pragma once

#include "pca/spectrum.hpp"

namespace prinax {

// Empty if the order is too small for a basis, or if convergence would cost more than `budget`
// (cost.hpp). With an infinite budget, failing to converge throws Fault::solver.
std::optional<Spectrum> krylov_spectrum(const Problem& problem, const Options& options,
                                        double budget);

} // namespace prinax
