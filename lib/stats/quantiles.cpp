// The logarithm of a chi-squared or F variable has a smooth, log-concave density. Integrating that
// needs no gamma function, and costs the same for any degrees of freedom.
#include "stats/quantiles.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace prinax {
namespace {

// The mass of a density beyond y >= 0, divided by the density at y. The substitution
// u = exp(t - exp(-t)) makes the trapezoid rule converge to rounding.
template <class LogDensity>
double tail_over_density(const LogDensity& log_density, double y, double width) {
    constexpr int nodes_per_unit = 16, first_node = -4 * nodes_per_unit,
                  last_node = 5 * nodes_per_unit;
    const double start = log_density(y), nudge = width / 16;
    const double reach = 1 / (1 / width + (start - log_density(y + nudge)) / nudge);
    double sum = 0;
    for (int node = first_node; node <= last_node; ++node) {
        const double t = static_cast<double>(node) / nodes_per_unit, fall = std::exp(-t),
                     u = reach * std::exp(t - fall);
        sum += std::exp(log_density(y + u) - start) * u * (1 + fall);
    }
    return sum / nodes_per_unit;
}

// The y >= 0 beyond which this mass lies, by Newton's method on the concave logarithm of the tail.
template <class LogDensity>
double point_with_tail(const LogDensity& log_density, double log_mass, double width) {
    constexpr int most_steps = 100;
    constexpr double farthest = 700; // its exponential is still finite
    double y = 0;
    for (int count = 0; count < most_steps; ++count) {
        const double ratio = tail_over_density(log_density, y, width);
        const double step = (log_density(y) + std::log(ratio) - log_mass) * ratio;
        y = std::min(y + std::min(step, std::max(width, y / 2)), farthest);
        if (std::abs(step) < 1e-8 * width) break; // what is left is of the order of its square
    }
    return y;
}

// For a log-concave density, given up to a factor, whose mode is 0 and has about this width.
template <class LogDensity>
double quantile(double probability, const LogDensity& log_density, double width) {
    const auto mirrored = [&](double y) { return log_density(-y); };
    const double below = tail_over_density(mirrored, 0, width),
                 whole = below + tail_over_density(log_density, 0, width);
    if (probability * whole < below)
        return -point_with_tail(mirrored, std::log(probability) + std::log(whole), width);
    return point_with_tail(log_density, std::log((1 - probability) * whole), width);
}

} // namespace

double normal_quantile(double probability) {
    return quantile(probability, [](double y) { return -y * y / 2; }, 1);
}

double chi_squared_quantile(double probability, double freedom) {
    return freedom * f_quantile(probability, freedom, std::numeric_limits<double>::infinity());
}

// 1 / F(a, b) is F(b, a). The density cancels least when written with the smaller freedom first.
double f_quantile(double probability, double numerator_freedom, double denominator_freedom) {
    const double a = std::min(numerator_freedom, denominator_freedom) / 2,
                 b = std::max(numerator_freedom, denominator_freedom) / 2,
                 sign = numerator_freedom <= denominator_freedom ? 1 : -1;
    const auto log_density = [&](double y) {
        const double excess = std::expm1(sign * y);
        return a * sign * y -
               (std::isinf(b) ? a * excess : (a + b) * std::log1p(a / (a + b) * excess));
    };
    return std::exp(quantile(probability, log_density, std::sqrt(1 / a + 1 / b)));
}

double beta_quantile(double probability, double own_freedom, double other_freedom) {
    const double odds =
        own_freedom / other_freedom * f_quantile(probability, own_freedom, other_freedom);
    return odds / (1 + odds);
}

} // namespace prinax
