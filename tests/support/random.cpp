#include "support/random.hpp"

#include <cmath>
#include <numbers>

namespace tests {

double Random::uniform(double low, double high) {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    bits ^= bits >> 31;
    return low + (high - low) * (static_cast<double>(bits >> 11) * 0x1p-53);
}

Size Random::integer(Size least, Size most) {
    return least + static_cast<Size>(uniform(0, static_cast<double>(most - least + 1)));
}

// Box and Muller's transform.
double Random::normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(uniform(0, 2 * std::numbers::pi));
}

Matrix Random::normal(Size rows, Size columns) {
    return tabulate(rows, columns, [&](Size, Size) { return normal(); });
}

} // namespace tests
