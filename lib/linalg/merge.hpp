// One merge of divide and conquer (Cuppen, 1981). In the eigenvectors of its two halves, a stretch
// of the tridiagonal matrix is D + z z'. Deflation sets aside the pairs that z leaves as they are.
// The other values are the roots of the secular equation, and their vectors are the columns of a
// Cauchy matrix, which is never stored.
#pragma once

#include "base/parallel.hpp"
#include "kernels/solver_kernels.hpp"

namespace prinax {

// All that a merge needs of some eigenpairs: the values, and the ends of the vectors.
struct PairEnds {
    double* values;
    double* firsts;
    double* lasts;
};

// Of two of the halves' vectors with nearly equal values, so that z misses the first.
struct Rotation {
    Index deflated, kept;
    double cosine, sine;
};

// Its pairs are numbered with the roots first, rising, and then the deflated ones.
struct Merge {
    // Arrays of `size` entries and a cache line of padding, which the merge borrows.
    static constexpr Index real_arrays = 8, index_arrays = 2;

    Index size;
    Index half;      // the size of the first
    double coupling; // the entry that joins the halves, which is already taken off the diagonal
    PairEnds pairs;  // of the halves, until they are replaced by the merge's own
    double* reals;
    Index* indices;
    Rotation* rotations;
    Index rotation_count = 0;
    Index roots = 0;

    // The steps, in order. After deflating, each may be shared out by ranges of at most
    // roots_per_task roots. A deflation changes the matrix by about one rounding of its norm.
    static constexpr Index roots_per_task = 32;
    void deflate();
    void find_roots(Range range);
    void correct_weights(Range range);
    void measure_vectors(Range range);

    // Where each pair's coordinate lies among those of the halves, before the rotations.
    const Index* sources() const { return indices; }

    // Part of the matrix of the roots' vectors, whose columns are yet to be multiplied by scales().
    Cauchy vectors(Range rows, Range columns) const {
        return {rows.count,    array(poles) + rows.first,      array(weights) + rows.first,
                columns.count, array(origins) + columns.first, array(offsets) + columns.first};
    }
    const double* scales() const { return array(inverse_norms); }

private:
    enum Array { poles, weights, squares, origins, offsets, inverse_norms, firsts, lasts };
    double* array(Array name) const { return reals + name * (size + line_of<double>); }
    bool rotate_away(Index deflated, Index kept, double* z, double tolerance);
};

} // namespace prinax
