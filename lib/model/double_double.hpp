// A sum of products in twice the precision of float64 (Ogita, Rump and Oishi's Dot2).
#pragma once

#include <cmath>

#include "source/columns.hpp"

namespace prinax {

struct DoubleDouble {
    double high = 0, low = 0;

    void add_product(double a, double b) {
        double product = a * b;
        const double product_error = std::fma(a, b, -product);
        renormalise(high, product); // which leaves the sum's error in `product`
        low += product + product_error;
    }

    double value() const { return high + low; }
};

} // namespace prinax
