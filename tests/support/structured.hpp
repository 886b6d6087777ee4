// Data and weights with the structure that real tables have and Gaussian ones lack: few distinct
// values, exact ties and exact dependence. Each is made in about the time that it takes to read.
#pragma once

#include "support/search.hpp"

namespace tests {

struct Structured {
    Matrix x;
    std::string description;
};

// For float64 or float32.
Structured draw_structured(Size n, Size p, Type type, Random& random);

// Data on which float32 arithmetic is about good enough, or just not, and whose rounding errors may
// all lean one way.
Structured draw_near_the_limit_of_float32(Size n, Size p, Random& random);

// Row weights that span up to 200 decades.
std::vector<double> draw_steep_weights(Size n, Type type, Random& random);

} // namespace tests
