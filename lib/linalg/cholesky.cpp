// As in LAPACK's dpstrf: a panel is factored a column at a time, and then taken from the rest of
// the matrix by one product.
#include "linalg/cholesky.hpp"

#include <cmath>
#include <numeric>

#include "base/progress.hpp"
#include "kernels/multiply.hpp"
#include "linalg/basis.hpp"
#include "linalg/range.hpp"

namespace prinax {
namespace {

// A wider panel makes the product more efficient, and the serial part dearer.
constexpr Index panel_columns = 48;
constexpr Index strip_columns = 192;

// A pivot this near the largest is as good, and saves an exchange.
constexpr double good_pivot = 0.75;

class Factoriser {
public:
    Factoriser(Matrix& h, int threads)
        : h_(h), order_(h.rows()), threads_(threads), pivots_(order_),
          column_(order_ + vector_grain, 0.0), negated_(panel_columns, order_) {
        mirror_upper(h, threads);
        for (Index j = 0; j < order_; ++j) pivots_[j] = h(j, j);
    }

    // `rows`, if not null, is permuted as the matrix is by pivoting.
    Index run(double floor, Index* rows) {
        for (Index first = 0; first < order_; first += panel_columns) {
            const Index end = std::min(order_, first + panel_columns);
            for (Index j = first; j < end; ++j) {
                if (rows) std::swap(rows[j], rows[choose_pivot(j)]);
                if (!(pivots_[j] > floor)) return j;
                factor_column(first, j);
            }
            update_rest(first, end);
        }
        return order_;
    }

private:
    Index choose_pivot(Index j) {
        const Index p = std::max_element(&pivots_[j], pivots_.end()) - pivots_.data();
        if (p == j || pivots_[j] >= good_pivot * pivots_[p]) return j;
        std::swap(pivots_[j], pivots_[p]);
        for (Index k = 0; k < j; ++k) std::swap(h_(j, k), h_(p, k));
        for (Index k = j + 1; k < p; ++k) std::swap(h_(k, j), h_(p, k));
        std::swap_ranges(h_.column(j) + p + 1, h_.column(j + 1), h_.column(p) + p + 1);
        return p;
    }

    void factor_column(Index first, Index j) {
        const Index below = order_ - j - 1;
        double* const l = h_.column(j) + j + 1;
        double row[panel_columns];
        for (Index k = first; k < j; ++k) row[k - first] = h_(j, k);
        std::copy_n(l, below, column_.data());
        active_kernels<double>().subtract_columns(h_.column(first) + j + 1, order_, below,
                                                  j - first, row, column_.data());
        h_(j, j) = std::sqrt(pivots_[j]);
        const double inverse = 1 / h_(j, j);
        for (Index i = 0; i < below; ++i) {
            l[i] = column_[i] * inverse;
            pivots_[j + 1 + i] -= l[i] * l[i];
        }
    }

    void update_rest(Index first, Index end) {
        const Index rest = order_ - end;
        const double cost = static_cast<double>(rest * rest) * panel_columns / 2;
        parallel_for(ceil_div(rest, strip_columns), threads_for(cost, threads_),
                     [&](Index strip, int) {
                         const Index j = end + strip * strip_columns,
                                     count = std::min(strip_columns, order_ - j);
                         for (Index k = first; k < end; ++k)
                             for (Index i = j; i < j + count; ++i)
                                 negated_(k - first, i) = -h_(i, k);
                         const MutableView below = h_.view().row_range(j, order_ - j);
                         multiply<double>({below.column_range(first, panel_columns)},
                                          negated_.view().column_range(j, count),
                                          {.view = below.column_range(j, count), .add = true}, 1);
                     });
        if (rest > 2 * strip_columns) Progress::poll();
    }

    Matrix& h_;
    Index order_;
    int threads_;
    Buffer<double> pivots_; // what is left of the diagonal
    Buffer<double> column_;
    Matrix negated_; // the panel's transpose
};

Index factorise(Matrix& h, double floor, Index* rows, int threads) {
    Index rank = 0;
    if (h.rows() <= strip_columns) threads = 1;
    with_team(threads, [&] { rank = Factoriser(h, threads).run(floor, rows); });
    return rank;
}

} // namespace

Index cholesky(Matrix& h, double floor, int threads) {
    return factorise(h, floor, nullptr, threads);
}

Matrix semidefinite_factor(Matrix h, const Buffer<double>& norms, int threads) {
    const Index order = h.rows();
    const double column_cost = 30.0 * static_cast<double>(order);
    Buffer<double> inverses(order);
    for (Index j = 0; j < order; ++j) inverses[j] = norms[j] > 0 ? 1 / norms[j] : 0;
    parallel_ranges(order, column_cost, threads, [&](Range columns) {
        for (Index j = columns.first; j < columns.end(); ++j) {
            for (Index i = 0; i <= j; ++i)
                h(i, j) = times(times(h(i, j), inverses[i]), inverses[j]);
            require_finite({h.column(j), h.column(j) + j + 1});
        }
    });

    // Plain Cholesky breaks down on a singular H. Pivoting stops when only rounding noise is left.
    constexpr double noise = 4 * std::numeric_limits<double>::epsilon();
    Buffer<Index> rows(order);
    std::iota(rows.begin(), rows.end(), 0);
    const Index rank = factorise(h, noise, rows.data(), threads);

    // Undoes the pivoting and the scaling.
    parallel_ranges(order, column_cost, threads, [&](Range columns) {
        Buffer<double> column(order);
        for (Index j = columns.first; j < columns.end(); ++j) {
            for (Index i = 0; i < order; ++i)
                column[rows[i]] = j < rank && i >= j ? h(i, j) * norms[rows[i]] : 0;
            std::ranges::copy(column, h.column(j));
        }
    });
    return h;
}

bool exceeds_diagonal(Matrix h, double share, int threads) {
    for (Index j = 0; j < h.rows(); ++j) h(j, j) = h(j, j) == 0 ? 1 : h(j, j) * (1 - share);
    return cholesky(h, 0, threads) == h.rows();
}

} // namespace prinax
