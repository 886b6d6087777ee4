// The PCA of a small problem in each lane, by the SVD. Modified Gram-Schmidt gives a triangular
// factor R of the centred data, which is backward stable (Bjorck, 1967), and one-sided Jacobi
// rotations diagonalise R. No Gram matrix is formed, so planes and lines need no special case.
#pragma once

#include "kernels/lane_fit.hpp"
#include "kernels/micro/lane_numbers.hpp"
#include "kernels/micro/prefetch.hpp"

namespace prinax::micro {

template <class S>
struct LaneSvd {
    using Number = LaneNumber<S>;
    static constexpr Index width = Number::width;

    // Rows are summed in runs, so that the rounding of a sum barely grows with their number.
    static constexpr Index run = 32;

    // A column's sum of squares is safe above this, and its residual counts as 0 below the next.
    static constexpr double least_squares = 0x1p-600, least_residual = 0x1p-900;

    // Convergence is quadratic; the limit only guards against cycling at the level of rounding.
    static constexpr int most_sweeps = 30;

    // n numbers, `step` apart.
    struct Column {
        const double* first;
        Index step;

        PRINAX_INLINE Number operator[](Index i) const { return at(first, i * step); }
    };

    const LaneData data;
    const LaneFit fit;
    Lookahead ahead;
    const Index p = fit.columns;
    double* const dots = fit.variances;
    double* const r = fit.scratch; // column-major

    PRINAX_INLINE static Number at(const double* panel, Index step) {
        return Number::load(panel, step);
    }

    double* values(Index j) const { return data.values + j * data.column_step * width; }
    Column column(Index j) const { return {values(j), data.row_step}; }

    // Sums over n rows, where add(i, sum) returns the sum with row i's term. Meanwhile the next
    // panel is fetched, at a pace that memory can keep, and the rotations fetch the rest.
    template <class Add>
    PRINAX_INLINE Number sum_rows(Index n, const Add& add) {
        Number total = 0;
        Lookahead lines = ahead;
        for (Index first = 0; first < n; first += run) {
            Number sum = 0;
            const Index end = simd::least(n, first + run);
            Index i = first;
            for (; i + 2 <= end; i += 2) {
                if (lines.next != lines.end) __builtin_prefetch(lines.base + *lines.next++, 0, 2);
                sum = add(i + 1, add(i, sum));
            }
            if (i < end) sum = add(i, sum);
            total = total + sum;
        }
        ahead.next = lines.next;
        return total;
    }

    // Column j becomes change(i, its element i). Returns its dot product with column `pivot`.
    template <class Change>
    PRINAX_INLINE Number sweep(Index j, Index pivot, const Change& change) {
        double* const x = values(j);
        const Column other = column(pivot);
        const auto changed = [=](Index i) {
            const Number y = change(i, at(x, i * other.step));
            y.store(x, i * other.step);
            return y;
        };
        if (j != pivot)
            return sum_rows(data.rows, [=](Index i, const Number& sum) {
                return fused(changed(i), other[i], sum);
            });
        return sum_rows(data.rows, [=](Index i, const Number& sum) {
            const Number y = changed(i);
            return fused(y, y, sum);
        });
    }

    // Finds each column's origin, and the offset that is left of its mean, and subtracts them while
    // it is in the cache. A sum of distances loses digits if they are measured from an outlier, so
    // the point is the mean of the first eighth of the rows, which is within three standard
    // deviations of the mean of all. For a constant column it is exact. Until `standardise`,
    // fit.scale holds the largest distance from it.
    template <class Present>
    void centre(const Number& n, const Present present) {
        const Number eighth = n * 0.125;
        Number count = 0;
        const Index early_rows = (data.rows + 7) / 8;
        for (Index i = 0; i < early_rows; ++i)
            count = if_less(static_cast<double>(i), eighth, count + 1, count);
        const Number per_count = 1 / count, per_row = 1 / n;
        for (Index j = 0; j < p; ++j) {
            const Column x = column(j);
            const Number first = x[0];
            const auto add_early = [&](Index i, const Number& sum) {
                return if_less(static_cast<double>(i), eighth, sum + (x[i] - first), sum);
            };
            const Number point = first + sum_rows(early_rows, add_early) * per_count;
            Number reach = 0;
            const auto add = [&](Index i, const Number& sum) {
                const Number distance = present(i, x[i] - point);
                reach = max_abs(reach, distance);
                return sum + distance;
            };
            const Number shift = sum_rows(data.rows, add) * per_row, mean = point + shift;
            const Number origin = fit.center ? fit.center[j] : mean,
                         offset = fit.center ? 0 : (point - mean) + shift;
            reach.store(fit.scale, j);
            mean.store(fit.means, j);
            origin.store(fit.origin, j);
            offset.store(fit.offset, j);
            sweep(j, 0, [=](Index i, const Number& value) {
                return present(i, value - origin - offset);
            }).store(dots, j);
        }
    }

    // Gram-Schmidt. Step j starts with the dot products of column j, and leaves those of the next.
    void factor() {
        for (Index j = 0; j < p; ++j) {
            const Number squares = at(dots, j), norm = root(squares);
            const Number inverse = if_less(squares, least_residual, 0, 1 / squares);
            const Column pivot = column(j);
            for (Index k = 0; k < p; ++k) {
                const Number multiple = k < j ? 0 : at(dots, k) * inverse, minus = 0 - multiple;
                (multiple * norm).store(r, k * p + j);
                if (k <= j) continue;
                sweep(k, j + 1, [=](Index i, const Number& x) {
                    return fused(minus, pivot[i], x);
                }).store(dots, k);
            }
        }
    }

    PRINAX_INLINE Number squares_of(Index j) const {
        Number sum = 0;
        for (Index i = j * p; i < (j + 1) * p; ++i) sum = fused(at(r, i), at(r, i), sum);
        return sum;
    }

    // Finds the columns' scales and checks their range. Then scales R's columns, and R itself to a
    // norm of 1. Returns the total variance.
    Number standardise(const Number& divisor) {
        const Number per_divisor = 1 / divisor;
        Number total = 0, in_range = if_less(0, divisor, 1, 0);
        for (Index j = 0; j < p; ++j) {
            const Number squares = squares_of(j), reach = at(fit.scale, j);
            const Number origin = at(fit.origin, j);
            const Number extent = reach + max_abs(0, at(fit.means, j) - origin);
            in_range = if_less(least_squares, squares, in_range, if_less(0, extent, 0, in_range));
            in_range = if_less(fused(origin, origin, squares), fit.largest, in_range, 0);

            const Number scale =
                fit.factors ? fit.factors[j] : if_less(0, reach, root(divisor / squares), 1);
            const Number variance = squares * scale * scale * per_divisor;
            scale.store(fit.scale, j);
            variance.store(fit.column_variances, j);
            total = total + variance;
        }
        in_range.store(fit.in_range, 0);

        const Number shrink = if_less(0, total, root(per_divisor / total), 0);
        for (Index j = 0; j < p; ++j) {
            const Number scale = at(fit.scale, j) * shrink;
            for (Index i = 0; i <= j; ++i) (at(r, j * p + i) * scale).store(r, j * p + i);
        }
        return total;
    }

    // Makes columns j and k of R orthogonal, and turns the axes with them. Returns false if they
    // already are in every lane. A lane where they are is rotated by exactly nothing.
    PRINAX_INLINE bool orthogonalise(Index j, Index k) const {
        Number aa = 0, bb = 0, ab = 0;
        for (Index i = 0; i < p; ++i) {
            const Number a = at(r, j * p + i), b = at(r, k * p + i);
            aa = fused(a, a, aa);
            bb = fused(b, b, bb);
            ab = fused(a, b, ab);
        }
        // Below this the shorter column's part along the longer is within the rounding of R.
        const Number overlap = ab * ab, negligible = 0x1p-104 * max_abs(aa, bb);
        if (!any_less(negligible, overlap)) return false;

        const Number gap = bb - aa, along = ab * if_less(gap, 0, -2, 2);
        const Number across = max_abs(0, gap) + root(fused(overlap, 4, gap * gap));
        const Number squares = fused(across, across, along * along);
        const Number inverse = root(squares) * (1 / squares);
        const Number cosine = if_less(negligible, overlap, across * inverse, 1);
        const Number sine = if_less(negligible, overlap, along * inverse, 0), minus_sine = 0 - sine;
        double* const matrices[] = {r, fit.axes};
        for (double* const matrix : matrices)
            for (Index i = 0; i < p; ++i) {
                const Number a = at(matrix, j * p + i), b = at(matrix, k * p + i);
                fused(minus_sine, b, cosine * a).store(matrix, j * p + i);
                fused(sine, a, cosine * b).store(matrix, k * p + i);
            }
        return true;
    }

    // Takes the pairs in order of j + k, so that neighbours in time seldom wait for each other.
    void diagonalise() {
        for (Index j = 0; j < p; ++j)
            for (Index i = 0; i < p; ++i) Number(i == j).store(fit.axes, j * p + i);
        const Index pairs = p * (p - 1) / 2;
        Index orthogonal = 0; // the latest run of pairs that needed no rotation
        for (int sweep = 0; sweep < most_sweeps; ++sweep)
            for (Index sum = 1; sum <= 2 * p - 3; ++sum)
                for (Index k = simd::least(sum, p - 1); 2 * k > sum; --k) {
                    prefetch_some(ahead);
                    orthogonal = orthogonalise(sum - k, k) ? 0 : orthogonal + 1;
                    if (orthogonal == pairs) return;
                }
    }

    // Orders the axes by their shares of the variance, which it leaves in fit.variances.
    void sort() const {
        for (Index j = 0; j < p; ++j) {
            squares_of(j).store(fit.variances, j);
            for (Index k = j; k > 0; --k) {
                const Number left = at(fit.variances, k - 1), right = at(fit.variances, k);
                const auto order = [&](double* panel, Index first, Index second) {
                    const Number a = at(panel, first), b = at(panel, second);
                    if_less(left, right, b, a).store(panel, first);
                    if_less(left, right, a, b).store(panel, second);
                };
                order(fit.variances, k - 1, k);
                for (Index i = 0; i < p; ++i) order(fit.axes, (k - 1) * p + i, k * p + i);
            }
        }
    }

    // The first entry that ties with the largest becomes positive. Adding 0 leaves no -0.
    void choose_sign(double* axis) const {
        Number largest = 0, deciding = 0;
        for (Index i = 0; i < p; ++i) largest = max_abs(largest, at(axis, i));
        const Number tying = largest * (1 - fit.sign_tie);
        for (Index i = p; i-- > 0;)
            deciding = if_less(max_abs(0, at(axis, i)), tying, deciding, at(axis, i));
        const Number sign = if_less(deciding, 0, -1, 1);
        for (Index i = 0; i < p; ++i) fused(at(axis, i), sign, 0).store(axis, i);
    }

    // A component is null if rounding the uncentred data could have made it.
    void find_nulls(const Number& n, const Number& divisor) const {
        double* const noise = fit.scratch; // the variance of each column's rounding, over unit^2
        const Number weight = n / divisor;
        for (Index i = 0; i < p; ++i) {
            const Number scale = at(fit.scale, i), mean = at(fit.means, i) * scale;
            const Number displacement = (at(fit.means, i) - at(fit.origin, i)) * scale;
            fused(weight, (mean + displacement) * (mean - displacement),
                  at(fit.column_variances, i))
                .store(noise, i);
        }
        const Number floor = fit.resolution * root(at(fit.variances, 0));
        for (Index j = 0; j < p; ++j) {
            Number along_axis = 0;
            for (Index i = 0; i < p; ++i) {
                const Number loading = at(fit.axes, j * p + i);
                along_axis = fused(loading * loading, at(noise, i), along_axis);
            }
            const Number limit = fused(fit.unit, root(max_abs(0, along_axis)), floor);
            if_less(limit * limit, at(fit.variances, j), 1, 0).store(fit.not_null, j);
        }
    }

    void run_all() {
        const Number n = data.lengths ? at(data.lengths, 0) : static_cast<double>(data.rows);
        const Number divisor = n - fit.ddof, rank_bound = n - (fit.center ? 0 : 1);
        if (data.lengths) // the rows past a problem's end count as zeros
            centre(n, [n](Index i, const Number& x) {
                return if_less(static_cast<double>(i), n, x, 0);
            });
        else
            centre(n, [](Index, const Number& x) { return x; });
        factor();
        const Number total = standardise(divisor);
        diagonalise();
        sort();
        for (Index j = 0; j < p; ++j) {
            if_less(static_cast<double>(j), rank_bound, at(fit.variances, j) * total, 0)
                .store(fit.variances, j);
            choose_sign(fit.axes + j * p * width);
        }
        find_nulls(n, divisor);
    }
};

template <class S>
void fit_lanes(const LaneData& data, const LaneFit& fit, const Lookahead& ahead) {
    LaneSvd<S>{data, fit, ahead}.run_all();
}

template <class S>
void score_lanes(const LaneData& data, const LaneFit& fit, const LaneScores& out) {
    using Number = LaneNumber<S>;
    constexpr auto at = Number::load;
    const Index n = data.rows, p = fit.columns, k = out.components;
    double* const z = fit.scratch;
    for (Index i = 0; i < n; ++i) {
        for (Index j = 0; j < p; ++j) {
            const Number x = at(data.values, i * data.row_step + j * data.column_step);
            ((x - at(fit.origin, j) - at(fit.offset, j)) * at(fit.scale, j)).store(z, j);
        }
        for (Index c = 0; c < k; ++c) {
            Number score = 0;
            for (Index j = 0; j < p; ++j) score = fused(at(z, j), at(fit.axes, c * p + j), score);
            score.store(out.scores, i * k + c);
        }
    }
    for (Index j = 0; j < p && out.projection; ++j) {
        const Number to_data = 1 / at(fit.scale, j);
        for (Index i = 0; i < n; ++i) {
            Number sum = 0;
            for (Index c = 0; c < k; ++c)
                sum = fused(at(out.scores, i * k + c), at(fit.axes, c * p + j), sum);
            (fused(sum, to_data, at(fit.offset, j)) + at(fit.origin, j))
                .store(out.projection, i * p + j);
        }
    }
    for (Index c = 0; c < k && out.whiten; ++c) {
        const Number factor = if_less(0, at(fit.not_null, c), 1 / root(at(fit.variances, c)), 0);
        for (Index i = 0; i < n; ++i)
            (at(out.scores, i * k + c) * factor).store(out.scores, i * k + c);
    }
}

} // namespace prinax::micro
