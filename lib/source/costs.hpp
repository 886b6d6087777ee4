// What a source says that each kind of pass over it costs. The unit is the time of one float64
// multiply-add in a matrix product, and a pass that the source cannot make costs infinity.
#pragma once

#include <cmath>

namespace prinax {

// Wide is tall, transposed: a pass works on A, which is the framed and weighted X or its transpose.
enum class Side {
    columns, // A = X, so A'A is p x p
    rows     // A = X', so A'A is n x n
};

struct Costs {
    struct Passes {
        double gram = HUGE_VAL;
        double float32_gram = HUGE_VAL;
        double round_trip = HUGE_VAL; // A'(A V), for vector_grain columns of V
    };
    Passes from_columns, from_rows;
    double describe = 0;

    // Whether describe() should precede gram(), because the source has no cheaper way to a centre.
    bool describe_first = false;

    const Passes& from(Side side) const { return side == Side::columns ? from_columns : from_rows; }
};

// Each is for one dense element, and was fitted to timings.
constexpr double describe_cost = 20;
constexpr double round_trip_cost = 28;
constexpr double packed_round_trip_cost = 44; // if the rows of A are not contiguous

// The Gram matrix of `elements` dense elements, on a kernel that is `rate` times as fast as the
// float64 one. Reading an element costs about eight multiply-adds.
constexpr double gram_cost(double elements, double order, double rate = 1) {
    return elements * (order / 2 / rate + 8);
}

} // namespace prinax
