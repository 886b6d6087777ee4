// Seeded random numbers.
#pragma once

#include "support/array.hpp"

namespace tests {

// SplitMix64 (Steele, Lea and Flood, 2014). Unlike <random>'s distributions, it draws the same
// cases with every standard library.
class Random {
public:
    explicit Random(Size seed) : state_(static_cast<std::uint64_t>(seed)) {}

    double uniform(double low = 0, double high = 1);
    Size integer(Size least, Size most);
    bool chance(double probability) { return uniform() < probability; }
    double normal();
    Matrix normal(Size rows, Size columns);

private:
    std::uint64_t state_;
};

} // namespace tests
