// The constants of the accuracy contract (docs/accuracy.md), and how far a Gram matrix meets it.
#pragma once

#include "base/precision.hpp"
#include "base/view.hpp"

namespace prinax {

struct Contract {
    double tau;  // the relative accuracy of singular values
    double unit; // the data's unit roundoff
};

constexpr Contract contract_for(Type data) {
    return is_short_float(data) ? Contract{1e-4, 0x1p-24} : Contract{1e-9, 0x1p-53};
}

// A singular value below this share of the largest is rounding noise in any data.
constexpr double resolution = 1e-14;

// Rounding perturbs a float64 Gram matrix, and its computed eigenpairs, by less than this share of
// its norm.
constexpr double gram_error = 64 * 0x1p-53;

// The smallest results that a Gram matrix gives accurately enough.
struct Trust {
    double value; // an eigenvalue, as a share of the matrix's norm
    double tail;  // the sum of the eigenvalues left out, as a share of the trace
};

constexpr Trust full_trust{1e-5, 1e-10};

constexpr Trust trust_in(Precision arithmetic, Type data) {
    if (arithmetic == Precision::float32) return {1e-2, 1e-3};
    return is_short_float(data) ? Trust{1e-10, 1e-11} : full_trust;
}

} // namespace prinax
