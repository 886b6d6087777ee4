// Seeded searches for data that are hard in several ways at once. PRINAX_SEARCH_CASES sets the
// number of cases, and PRINAX_SEARCH_FIRST the first of them, to run a failure again.
#pragma once

#include <functional>

#include "support/api.hpp"
#include "support/random.hpp"

namespace tests {

void search(Size cases, const std::function<void(Random&)>& check);

// An order from PRINAX_SEARCH_ORDER (49 unless set) to 1,000, or to twice the least. The large ones
// are rare, since the reference's time goes with the cube.
Size draw_large_order(Random& random);

template <class Choices>
auto draw_from(const Choices& choices, Random& random) {
    return choices[random.integer(0, std::ssize(choices) - 1)];
}

Size log_uniform(double least, double most, Random& random);

// For float64 or float32: of any small shape, or of n x p.
Matrix draw_data(Type type, Random& random);
Matrix draw_data(Size n, Size p, Type type, Random& random);

Settings draw_settings(const Matrix& x, Random& random);

// Also draws weights, masks and gaps, and spoils the parts of x that they leave out.
Settings draw_settings_with_weights(Matrix& x, Type type, Random& random);

} // namespace tests
