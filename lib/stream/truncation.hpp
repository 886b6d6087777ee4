// The wide route on a stack: to keep its leading rows, or to give a model.
//
// For orthonormal U, keeping U'A of a stack A drops A'(I - U U')A from its scatter. That is
// positive semidefinite, so by Weyl's inequality no eigenvalue rises, and none falls by more than
// the largest one dropped. This is Brand's incremental SVD (2002), and the HAPOD of Himpe, Leibner
// and Rave (2018).
#pragma once

#include "model/model.hpp"
#include "stream/stack_source.hpp"

namespace prinax {

// What truncations have dropped from the scatter of the scaled and weighted columns. Both are kept
// as square roots, which cannot overflow.
struct Loss {
    double bound = 0; // the sum, over truncations, of the largest eigenvalue dropped
    double trace = 0; // of all that was dropped

    Loss operator+(const Loss& more) const {
        return {std::hypot(bound, more.bound), std::hypot(trace, more.trace)};
    }
    bool operator==(const Loss&) const = default;
};

struct Truncation {
    Columns columns;
    Matrix u;
    Loss loss;
};

// Both are collective if the stack has been placed in a group.

// Chooses at most `rank` rows to keep, after an earlier loss. Of the options, it reads the scale
// and the column weights.
Truncation truncate(StackSource& stack, Index rank, const Loss& earlier, const Options& options);

// The results of the rows that the stack stands for, after this loss.
Results results_of_stack(StackSource& stack, Index rank, const Loss& loss, Options options);

} // namespace prinax
