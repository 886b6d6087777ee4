#include "pca/problem.hpp"

namespace prinax {
namespace {

void copy_live(const double* from, Index count, double* to, const Standardisation& standard) {
    for (Index i = 0; i < count; ++i)
        if (standard.live(i)) *to++ = from[i];
}

} // namespace

Projection Problem::project(const Matrix& v, bool with_cross) const {
    const bool all_live = order() == source.order(side);
    const Matrix padded = all_live ? Matrix() : with_empty_rows(v.copy(), standard);
    Projection result =
        source.project(standard.frame.map(), side, all_live ? v : padded, with_cross);
    require_unchanged(result.gram.products);
    if (all_live) return result;
    Matrix live(order(), with_cross ? v.columns() : 0);
    for (Index j = 0; j < live.columns(); ++j)
        copy_live(result.cross.column(j), source.columns(), live.column(j), standard);
    result.cross = std::move(live);
    return result;
}

Matrix with_empty_rows(Matrix vectors, const Standardisation& standard, Index columns) {
    const Index p = standard.columns.size();
    if (vectors.rows() == p && vectors.columns() >= columns) return vectors;
    Matrix full(p, std::max(columns, vectors.columns()));
    for (Index j = 0; j < vectors.columns(); ++j)
        for (Index i = 0, next = 0; i < p; ++i)
            full(i, j) = standard.live(i) ? vectors(next++, j) : 0;
    return full;
}

} // namespace prinax
