#include "stats/working_units.hpp"

#include <cmath>
#include <functional>

namespace prinax {
namespace {

// Fewer would let single columns own components. More would standardise data in equal units.
constexpr Index columns_per_component = 4;

double find_ceiling(std::span<const double> deviations, Index wanted) {
    Buffer<double> falling(deviations);
    std::ranges::sort(falling, std::greater());
    const Index varying = falling.size() - std::ranges::count(falling, 0.0);
    if (varying == 0) return 1;

    // Were the first j columns capped, the squares of the others would have to sum to wanted - j.
    double ceiling = falling[varying - 1];
    double squares = 0; // of the columns from j on, in units of column j's
    for (Index j = varying - 1; j >= 0; --j) {
        squares = 1 + (j + 1 < varying ? squares * std::pow(falling[j + 1] / falling[j], 2) : 0);
        if (const auto rest = static_cast<double>(wanted - j); rest > 0 && squares >= rest)
            ceiling = falling[j] * std::sqrt(squares / rest);
    }
    return ceiling;
}

} // namespace

Buffer<double> capped_deviations(std::span<const double> deviations, Index components) {
    const double ceiling = find_ceiling(deviations, columns_per_component * components);
    Buffer<double> capped(deviations);
    for (double& value : capped) value = std::min(1.0, value / ceiling);
    return capped;
}

double effective_columns(std::span<const double> capped) {
    double squares = 0, fourth_powers = 0;
    for (const double value : capped) {
        squares += value * value;
        fourth_powers += std::pow(value, 4);
    }
    return squares > 0 ? squares * squares / fourth_powers : 0;
}

} // namespace prinax
