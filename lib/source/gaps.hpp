// Missing values: what marks one, and where they are.
#pragma once

#include "source/block_source.hpp"

namespace prinax {

// Whether an element of some type is NaN or the fill value.
class GapTest {
public:
    // A fill value that the type cannot come near, or NaN, marks nothing.
    GapTest(double fill_value, Type type);

    bool has_fill() const { return !std::isnan(fill_); }
    double fill() const { return fill_; } // as the type holds it
    bool operator()(double element) const { return std::isnan(element) || element == fill_; }

private:
    double fill_;
};

// Over the whole matrix, for this process's rows and columns, and not counting what is left out.
struct Gaps {
    Buffer<std::uint8_t> valueless; // whether each column has nothing but gaps
    Buffer<double> in_row;          // how many each row has in the other columns
};

// One pass.
Gaps find_gaps(Source& source, const GapTest& is_gap);

// Throws Fault::data, naming the first gap and the rules that would allow it, if there is one.
void require_no_gap(BlockSource& source, const GapTest& is_gap);

} // namespace prinax
