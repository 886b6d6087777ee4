#include "source/live_columns.hpp"

namespace prinax {

LiveColumns::LiveColumns(const double* scales, Index columns, int threads)
    : scales_(scales), columns_(columns),
      count_(columns - std::count(scales, scales + columns, 0.0)), threads_(threads) {}

template <class Move>
void LiveColumns::for_each_vector(Index count, const Move& move) const {
    constexpr double work_per_element = 32;
    const double work = work_per_element * static_cast<double>(count * columns_);
    parallel_for(count, threads_for(work, threads_), [&](Index j, int) { move(j); });
}

// These two move the entries of the columns before `end`.
void LiveColumns::gather(const double* from, Index end, double* to) const {
    for (Index i = 0; i < end; ++i)
        if (scales_[i] != 0) *to++ = from[i];
}

void LiveColumns::scatter(const double* from, Index end, double* to) const {
    for (Index i = 0; i < end; ++i) to[i] = scales_[i] != 0 ? *from++ : 0;
}

Gram LiveColumns::drop(Gram gram) const {
    if (count_ == columns_) return gram;
    Gram live{Matrix(count_, count_), Buffer<double>(count_, 0.0), gram.underflowed,
              gram.cancelled};
    gather(gram.sums.data(), gram.sums.size(), live.sums.data());
    for (Index j = 0, next = 0; j < columns_; ++j)
        if (scales_[j] != 0) gather(gram.products.column(j), j + 1, live.products.column(next++));
    return live;
}

Matrix LiveColumns::drop(Matrix vectors) const {
    if (count_ == columns_) return vectors;
    Matrix live(count_, vectors.columns());
    for_each_vector(live.columns(),
                    [&](Index j) { gather(vectors.column(j), columns_, live.column(j)); });
    return live;
}

Gram LiveColumns::restore(Gram gram) const {
    if (count_ == columns_) return gram;
    Gram all{Matrix(columns_, columns_, 0.0), Buffer<double>(columns_), gram.underflowed,
             gram.cancelled};
    scatter(gram.sums.data(), columns_, all.sums.data());
    for (Index j = 0, next = 0; j < columns_; ++j)
        if (scales_[j] != 0) scatter(gram.products.column(next++), j + 1, all.products.column(j));
    return all;
}

Matrix LiveColumns::restore(Matrix vectors, Index room) const {
    if (vectors.rows() == columns_ && vectors.columns() >= room) return vectors;
    return restored_copy(vectors, room);
}

Matrix LiveColumns::restored_copy(const Matrix& vectors, Index room) const {
    Matrix all(columns_, std::max(room, vectors.columns()));
    for_each_vector(vectors.columns(),
                    [&](Index j) { scatter(vectors.column(j), columns_, all.column(j)); });
    return all;
}

} // namespace prinax
