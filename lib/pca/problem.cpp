#include "pca/problem.hpp"

namespace prinax {

Projection Problem::project(const Matrix& v, bool with_cross) const {
    const bool all_live = order() == source.order(side);
    const Matrix padded = all_live ? Matrix() : standard.live_ones().restore(v.copy());
    Projection result =
        source.project(standard.frame.map(), side, all_live ? v : padded, with_cross);
    require_unchanged(result.gram.products);
    if (!all_live) result.cross = standard.live_ones().drop(std::move(result.cross));
    return result;
}

} // namespace prinax
