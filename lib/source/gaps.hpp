// Missing values: what marks one, and where they are.
#pragma once

#include <array>

#include "kernels/kernel_set.hpp"
#include "source/block_source.hpp"

namespace prinax {

// Whether an element of some type is NaN or the fill value.
class GapTest {
public:
    // A fill value that the type cannot come near, or NaN, marks nothing.
    GapTest(double fill_value, Type type);

    // The values that mark a gap: the fill value as the type holds it, and as float64 data hold it
    // that were float32 before. Each is NaN if there is none.
    std::array<double, 2> fills() const { return {marks_.fill, marks_.widened_fill}; }
    GapMarks marks() const { return marks_; }

    bool operator()(double element) const { return marks_(element); }

private:
    GapMarks marks_;
};

// Over the whole matrix, for this process's rows and columns, and not counting what is left out.
struct Gaps {
    Buffer<std::uint8_t> valueless; // whether each column has nothing but gaps
    Buffer<double> in_row;          // how many each row has in the other columns
};

// One pass.
Gaps find_gaps(Data& source, const GapTest& is_gap);

// Throws Fault::data, naming the first gap and the rules that would allow it, if there is one.
void require_no_gap(BlockSource& source, const GapTest& is_gap);

} // namespace prinax
