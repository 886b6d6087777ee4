// Each step solves a model with only two poles, which matches the function's value and slope (Li,
// 1994). Bisection takes over whenever a step leaves the interval that is known to hold the root.
#include "linalg/secular.hpp"

#include <cmath>
#include <numeric>

#include "kernels/kernel_set.hpp"

namespace prinax {
namespace {

constexpr double unit = 0x1p-53;

// No pole is nearer than the origin, so a step of relative size e leaves an error of about e^2.
constexpr double last_step = 0x1p-28;

// The models converge in about three steps. After this many, only bisection is used.
constexpr int most_model_steps = 40;

// constant - near / x + far / (gap - x), with x measured from the origin.
struct Model {
    double constant, near, far, gap;

    // The root between the two poles, or else the one beyond the origin.
    double root(bool between) const {
        const double middle = constant * gap + near + far, rest = constant * gap - near + far;
        const double radical = std::sqrt(rest * rest + 4 * near * far) * (between ? 1 : -1);
        return middle * radical > 0 ? 2 * near * gap / (middle + radical)
                                    : (middle - radical) / (2 * constant);
    }
};

// Halves the interval's exponents if its ends differ greatly. They have one sign, or one is 0.
double split(double low, double high) {
    if (low == 0 || high == 0) return (low + high) / 16;
    const double ratio = high / low;
    return ratio > 0.25 && ratio < 4 ? low + (high - low) / 2 : low * std::sqrt(ratio);
}

} // namespace

Root secular_root(std::span<const double> all_poles, const double* squares, Index j) {
    const double* const poles = all_poles.data();
    const Index count = std::ssize(all_poles);
    if (count == 1) return {poles[0], squares[0]};

    // The poles `left` and left + 1 are the model's; the sums are over the others.
    const bool between = j + 1 < count;
    const Index left = between ? j : j - 1;
    const auto pole_sum = active_kernel_set().solver.pole_sum;
    Index near = j, far = between ? j + 1 : j - 1;
    PoleSum below{}, above{};
    const auto sum_at = [&](double x) {
        below = pole_sum(poles, squares, left, poles[near], x);
        above = pole_sum(poles + left + 2, squares + left + 2, count - left - 2, poles[near], x);
    };

    double gap = poles[far] - poles[near];
    double x = between ? gap / 2 : std::accumulate(squares, squares + count, 0.0);
    double low = 0, high = 2 * x;
    sum_at(x);
    if (between && 1 + below.value + above.value + (squares[far] - squares[near]) / x < 0) {
        std::swap(near, far);
        gap = -gap;
        x = -x;
        low = gap;
        high = 0;
    }

    // The origin either keeps its own weight, or stands for all the poles on its side as well.
    bool own_weight = true;
    double last_value = 0;
    for (int step = 0;; ++step) {
        const double to_far = gap - x, near_term = -squares[near] / x,
                     far_term = squares[far] / to_far, rest = 1 + below.value + above.value;
        const double value = rest + near_term + far_term;
        if (!(std::abs(value) >
              2 * unit *
                  (1 - below.value + above.value + std::abs(near_term) + std::abs(far_term))))
            break;
        (value < 0 ? low : high) = x;
        if (value * last_value > 0 && std::abs(value) > std::abs(last_value) / 10)
            own_weight = !own_weight;
        last_value = value;

        const double near_side = near == left ? below.slope : above.slope,
                     far_side = near == left ? above.slope : below.slope;
        const double near_slope = own_weight ? 0 : near_side,
                     far_slope = own_weight ? near_side + far_side : far_side;
        const Model model{rest + x * near_slope - to_far * far_slope,
                          squares[near] + x * x * near_slope,
                          squares[far] + to_far * to_far * far_slope, gap};
        double next = model.root(between);
        if (std::abs(next - x) <= last_step * std::abs(x)) return {poles[near], next};
        if (step >= most_model_steps || !(low < next && next < high)) next = split(low, high);
        if (!(low < next && next < high)) break;
        sum_at(x = next);
    }
    return {poles[near], x};
}

} // namespace prinax
