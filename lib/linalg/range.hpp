// Keeping a solver's numbers in range.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "base/error.hpp"

namespace prinax {

// A solver could loop for ever on NaN or Inf.
inline void require_finite(std::span<const double> values) {
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
        fail(Fault::data, "a matrix to be factored holds NaN or Inf: the data overflow, or are "
                          "damaged");
}

// A power of two that brings a magnitude near 1, as far as it can without overflowing itself.
inline double unit_scale(double magnitude) {
    return magnitude > 0 ? std::ldexp(1.0, -std::clamp(std::ilogb(magnitude), -1000, 1000)) : 1;
}

} // namespace prinax
