// Multiplies a large symmetric matrix by a few vectors, again and again. Fetching the matrix would
// take longer than the arithmetic, so only the square blocks of one triangle are kept, end to end,
// and each also serves as its mirror image while it is in the cache.
#pragma once

#include "base/matrix.hpp"
#include "kernels/prefetcher.hpp"

namespace prinax {

template <class T>
class SymmetricMultiplier {
public:
    // A whole number of any kernel set's vectors.
    static constexpr Index vectors = 16;

    // Keeps `scale` times the matrix whose upper triangle is in `a`.
    SymmetricMultiplier(const Matrix& a, double scale, int threads,
                        const Kernels<T>& kernels = active_kernels<T>());

    // `x` has `vectors` columns.
    Matrix operator()(const Matrix& x);

private:
    Range group(Index number) const;
    T* panel(Index group) { return panels_.data() + group * order_ * kernels_.panel_width; }

    template <class Visit>
    void for_each_block(Index part, const Visit& visit);
    void add_product(Index first, const View& b, T* sums, Lookahead& ahead);

    const Kernels<T>& kernels_;
    Index order_;
    int parts_;
    Index groups_; // of the vectors, each of which fits in a panel
    Buffer<T> blocks_;
    Buffer<T> panels_; // X'
    Buffer<T> sums_;   // each part's share of X'A
    Prefetcher prefetcher_;
};

} // namespace prinax
