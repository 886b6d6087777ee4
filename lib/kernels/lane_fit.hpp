// The contract of the kernels that fit small problems side by side, one to each row of a panel.
//
// Every array of doubles below is a panel (see kernel_set.hpp), but for `center` and `factors`. Its
// size is given in steps of depth, and each step holds one number for each problem. A problem's
// results do not depend on what the other rows of the panel hold, even if that is NaN.
#pragma once

#include "kernels/kernel_set.hpp"

namespace prinax {

// The problems' n x p matrices, whose element (i, j) is step i * row_step + j * column_step.
struct LaneData {
    double* values;
    Index rows;
    Index row_step;
    Index column_step;
    const double* lengths; // 1: the rows that each problem has; null if all have n
};

struct LaneFit {
    Index columns;
    const double* center;  // p values to subtract, or null for the means
    const double* factors; // p values to multiply by, or null for unit variance
    double ddof;
    double sign_tie;   // entries of an axis within this share of its largest tie with that one
    double unit;       // the data's unit roundoff
    double resolution; // a singular value below this share of the largest is null
    double largest;    // the limit on a column's sum of squares, and on the square of its centre

    // The rest are results. Column j is analysed as ((x - origin[j]) - offset[j]) * scale[j].
    double *origin, *offset, *scale;  // p
    double *means, *column_variances; // p; the variances are as analysed
    double* variances;                // p, falling
    double* axes;                     // p x p, one axis after another
    double* not_null;                 // p: 1 or 0
    double* in_range; // 1: 0 if NaN, Inf or an extreme magnitude has spoilt the results
    double* scratch;  // p x p
};

// The n x k scores and the n x p projection, each with its rows one after another.
struct LaneScores {
    Index components;
    bool whiten;
    double* scores;
    double* projection; // or null
};

} // namespace prinax
