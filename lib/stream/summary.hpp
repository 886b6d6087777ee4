// All the rows that a stream has absorbed: a triangular factor of the earlier ones, and a Gram sum
// of those since.
//
// Rounding moves entry (i, j) of a Gram sum H by a few units of sqrt(H_ii H_jj). That is harmless
// while the whole scatter exceeds 1e-5 diag(H), and the scatter only ever grows. So the factor
// earns each diagonal entry a budget, and batches within it cost just their Gram matrix. One that
// passes it is folded into the factor, with the sum so far, and the budgets are set again. They
// grow 16-fold each time, so folds are few and their errors do not add up.
//
// If the factor is ill conditioned, the sum is kept in the basis of its singular vectors, where it
// is diagonal. That triples the arithmetic, and is still several times faster than QR.
#pragma once

#include "stream/factor.hpp"

namespace prinax {

struct Summary {
    Factor settled;
    Matrix basis;          // empty for the identity
    Buffer<double> budget; // for each diagonal entry

    // H's upper triangle by columns, the column sums, and the weight; and what rounding left of
    // each.
    Buffer<double> sums, remainders;

    static Index sums_for(Index p) { return p * (p + 1) / 2 + p + 1; }

    bool empty() const { return settled.weight == 0; }
    double weight() const { return empty() ? 0 : settled.weight + sums[sums.size() - 1]; }
    Summary copy() const {
        return {settled.copy(), basis.copy(), budget.copy(), sums.copy(), remainders.copy()};
    }

    // Each changes nothing if it throws. The source has been weighed, and has some weight.
    void absorb(Source& source);
    void absorb(const Summary& other, int threads);

    // Of all the rows; upper triangular. The summary is not empty.
    Factor factor(int threads) const;

private:
    Frame frame(const Source* source = nullptr) const;
    bool add_within_budget(Source& source);
    void restart(const Factor& more, int threads);
};

} // namespace prinax
