// The Gram matrix of the standardised data, on either side: where the direct routes start.
#pragma once

#include "pca/problem.hpp"

namespace prinax {

struct FirstPass {
    Problem problem;
    Precision arithmetic;
    Matrix gram; // the upper triangle of A'A
    // Rounding errors go with the norm of the sums as they were formed, about a guessed centre.
    // That is at most this much above the largest eigenvalue.
    double excess_norm;
};

FirstPass first_pass(Source& source, const Options& options, Side side, Precision arithmetic);

} // namespace prinax
