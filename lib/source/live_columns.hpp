// A column whose scale in a frame is 0 is dead: it is masked, or constant. Gram matrices and
// eigenvectors leave such columns out, because a solver would smear rounding noise over them.
#pragma once

#include "kernels/gram.hpp"

namespace prinax {

class LiveColumns {
public:
    // Borrows the scales.
    LiveColumns(const double* scales, Index columns, int threads = 1);

    Index count() const { return count_; }

    // Each takes something that covers all the columns, and gives it for the live ones alone.
    // Vectors are the columns of a matrix.
    Gram drop(Gram gram) const;
    Matrix drop(Matrix vectors) const;

    // Each puts zeros back for the dead columns. Vectors are padded to at least `room` columns,
    // which are not initialised.
    Gram restore(Gram gram) const;
    Matrix restore(Matrix vectors, Index room = 0) const;
    Matrix restored_copy(const Matrix& vectors, Index room = 0) const;

private:
    template <class Move>
    void for_each_vector(Index count, const Move& move) const;
    void gather(const double* from, Index end, double* to) const;
    void scatter(const double* from, Index end, double* to) const;

    const double* scales_;
    Index columns_;
    Index count_;
    int threads_;
};

} // namespace prinax
