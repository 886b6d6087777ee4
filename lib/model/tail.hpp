// What a model knows of the components that it leaves out.
#pragma once

#include <algorithm>
#include <span>

namespace prinax {

// The first three power sums of the eigenvalues l left out, which the limit of Q needs. They are
// kept as ratios, so that each is of the size of an eigenvalue and none can overflow.
struct Tail {
    double sum = 0;    // of l
    double second = 0; // sum l^2 / sum l
    double third = 0;  // sum l^3 / sum l^2
};

// For falling values, whose `power` is the eigenvalue. Those that rounding has made negative count
// as 0.
inline Tail tail_of(std::span<const double> values, int power = 1) {
    if (values.empty() || !(values[0] > 0)) return {};
    double first = 0, second = 0, third = 0;
    for (const double value : values) {
        const double ratio = std::max(value, 0.0) / values[0],
                     share = power == 2 ? ratio * ratio : ratio;
        first += share;
        second += share * share;
        third += share * share * share;
    }
    const double largest = power == 2 ? values[0] * values[0] : values[0];
    return {first * largest, second / first * largest, third / second * largest};
}

} // namespace prinax
