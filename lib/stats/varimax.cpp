#include "stats/varimax.hpp"

#include <atomic>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "kernels/copy.hpp"
#include "kernels/multiply.hpp"
#include "linalg/basis.hpp"
#include "model/transform.hpp"
#include "pca/results.hpp"
#include "source/dense_source.hpp"

namespace prinax {
namespace {

// A pair is settled when the criterion's slope is this share of the terms that make it.
constexpr double tolerance = 1e-14;

// Data with a structure to find take tens of sweeps, and pure noise some hundreds.
constexpr int most_sweeps = 20'000;

// A task turns all the pairs between two groups of this many columns, which stay in its cache.
constexpr Index group_size = 4;

// In elements of the loadings: some tens of milliseconds.
constexpr Index work_between_polls = Index{1} << 24;

// The loadings that the criterion sees, above the rotation so far, which turns with them. Both are
// padded with zeros to whole vectors.
class Plane {
public:
    Plane(const Matrix& loadings, const Results& results, bool normalize, Group* slices);

    // Turns two columns through `relaxation` times Kaiser's best angle, unless the criterion's
    // slope is at rounding level. Returns whether it did.
    bool turn(Index a, Index b, double relaxation);

    Index variables() const { return all_variables_; }
    const double* rotation(Index j) const { return columns_.column(j) + padded_; }

private:
    Group* slices_;
    Index variables_ = 0; // of this slice
    Index all_variables_;
    Index padded_;
    Matrix columns_;
};

Plane::Plane(const Matrix& loadings, const Results& results, bool normalize, Group* slices)
    : slices_(slices), padded_(round_up(loadings.rows(), vector_grain)),
      columns_(padded_ + round_up(loadings.columns(), vector_grain), loadings.columns(), 0.0) {
    const Index c = loadings.columns();
    for (Index i = 0; i < loadings.rows(); ++i) {
        double squares = 0;
        for (Index j = 0; j < c; ++j) squares += loadings(i, j) * loadings(i, j);
        // Normalising would give rounding noise a full vote.
        const double length = normalize ? std::sqrt(squares) : 1;
        if (results.column_ratios[i] == 0 || length <= resolution) continue;
        for (Index j = 0; j < c; ++j) columns_(variables_, j) = loadings(i, j) / length;
        ++variables_;
    }
    for (Index j = 0; j < c; ++j) columns_(padded_ + j, j) = 1;
    all_variables_ = place_in(slices, variables_).all;
}

// With w = u + i v = (x + i y)^2, the criterion varies as Re(exp(-4 i angle) sum (w - mean w)^2).
bool Plane::turn(Index a, Index b, double relaxation) {
    double *const x = columns_.column(a), *const y = columns_.column(b);
    const Level2Kernels& kernels = active_kernel_set().level2;
    constexpr Index block = 1024; // summing in two levels keeps rounding below the tolerance
    double sums[5] = {};
    for (Index first = 0; first < variables_; first += block)
        kernels.add_square_moments(x + first, y + first, std::min(block, variables_ - first), sums);
    sum_over(slices_, sums);
    const auto [sum_u, sum_v, sum_uu, sum_vv, sum_uv] = sums;
    const auto p = static_cast<double>(all_variables_);
    const double imaginary = 2 * (sum_uv - sum_u * sum_v / p),
                 real = sum_uu - sum_vv - (sum_u - sum_v) * (sum_u + sum_v) / p,
                 noise = tolerance * (sum_uu + sum_vv);
    if (std::abs(imaginary) <= noise && real >= -noise) return false;
    // From a minimum both ways are as good, and rounding must not choose.
    const double angle =
        relaxation * std::atan2(std::abs(imaginary) <= noise ? 0 : imaginary, real) / 4;
    kernels.rotate(x, y, columns_.rows(), std::cos(angle), std::sin(angle));
    return true;
}

// Plain sweeps choose the maximum and settle most data. Where they have not, they converge as
// slowly as Gauss-Seidel, and over-relaxation is the cure. The criterion is a cosine of the angle,
// so any factor below 2 still raises it.
double relaxation_for(int sweep) {
    constexpr double plain_sweeps = 10, ramp = 10, largest = 1.75;
    return std::min(largest, 2 - 1 / (1 + std::max(0.0, sweep - plain_sweeps) / ramp));
}

// Turns each pair a < b that has a in one group of columns and b in the other, in order. Returns
// whether any turned.
bool turn_groups(Plane& plane, const Buffer<Index>& live, Index low, Index high,
                 double relaxation) {
    const auto end = [&](Index group) { return std::min(live.size(), (group + 1) * group_size); };
    bool turned = false;
    for (Index a = low * group_size; a < end(low); ++a)
        for (Index b = std::max(a + 1, high * group_size); b < end(high); ++b)
            turned |= plane.turn(live[a], live[b], relaxation);
    return turned;
}

// Sweeps until no pair turns. Pairs of groups with the same sum of indices share no column, so
// turning them in parallel gives the bits that turning all the pairs of columns in order would.
void settle(Plane& plane, const Buffer<Index>& live, int threads) {
    const Index groups = ceil_div(live.size(), group_size);
    const Index polling_interval = 1 + work_between_polls / ((live.size() + 1) * plane.variables());
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
        Progress::start_pass();
        const double relaxation = relaxation_for(sweep);
        std::atomic<bool> turned = false;
        for (Index sum = 0; sum < 2 * groups - 1; ++sum) {
            if ((sum + 1) % polling_interval == 0) Progress::reach(sum, 2 * groups);
            const Index first = std::max<Index>(0, sum - groups + 1);
            parallel_for(sum / 2 + 1 - first, threads, [&](Index pair, int) {
                if (turn_groups(plane, live, first + pair, sum - first - pair, relaxation))
                    turned = true;
            });
        }
        if (!turned) return;
    }
    fail(Fault::solver, Reason::no_convergence, "varimax did not converge in ", most_sweeps,
         " sweeps: rotate fewer components");
}

// Falling. Values that rounding could reorder tie, and keep their order.
Buffer<Index> falling_order(const Buffer<double>& values, double tau) {
    Buffer<Index> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    for (Index j = 1; j < order.size(); ++j)
        for (Index i = j; i > 0 && values[order[i]] > (1 + tau) * values[order[i - 1]]; --i)
            std::swap(order[i], order[i - 1]);
    return order;
}

} // namespace

Varimax varimax(const Model& model, Index components, bool normalize, int threads, Group* slices) {
    const Results& results = model.results();
    const Index p = results.columns(), c = components;
    const double* const deviations = model.maps().colouring.scale;
    const double unit = normaliser(deviations[0]); // so that fourth powers stay in range
    Matrix loadings(p, c, 0.0);
    Buffer<Index> live(c);
    Index rank = 0;
    for (Index j = 0; j < c; ++j) {
        if (results.null_components[j]) continue;
        live[rank++] = j;
        for (Index i = 0; i < p; ++i) loadings(i, j) = results.axes(i, j) * (deviations[j] * unit);
    }
    live.truncate(rank);

    Plane plane(loadings, results, normalize, slices);
    threads = slices ? 1 : threads_for(static_cast<double>(32 * rank * plane.variables()), threads);
    if (plane.variables() > 0) with_team(threads, [&] { settle(plane, live, threads); });

    Matrix rotation(c, c);
    for (Index j = 0; j < c; ++j) std::copy_n(plane.rotation(j), c, rotation.column(j));
    if (slices) slices->broadcast(rotation); // ranks with different kernel sets round differently

    Buffer<double> variances(c, 0.0);
    for (Index j = 0; j < c; ++j)
        for (const Index i : live)
            variances[j] += std::pow(rotation(i, j) * (deviations[i] * unit), 2);
    const Buffer<Index> order = falling_order(variances, gram_error);
    Varimax result{Matrix(c, c), {}, Buffer<double>(c)};
    for (Index j = 0; j < c; ++j) {
        std::copy_n(rotation.column(order[j]), c, result.rotation.column(j));
        result.variances[j] = variances[order[j]] / unit / unit;
        if (j > 0) result.variances[j] = std::min(result.variances[j], result.variances[j - 1]);
    }
    result.patterns = product(loadings.view(), result.rotation.view(), threads);
    choose_signs(result.patterns, result.rotation, contract_for(results.type).tau, threads, slices);
    for (Index e = 0; e < p * c; ++e) result.patterns.data()[e] /= unit;
    return result;
}

void transform_rotated(const Model& model, Data& x, const View& rotation,
                       const MutableView& scores) {
    const Index c = scores.columns;
    Matrix turn(c, c);
    if (!copy({rotation}, {turn.view()})) DenseSource(rotation, 1).require_finite("rotation");
    transform(model, x, scores, true);
    const auto rotate = [&](Index first, Index count) {
        const MutableView rows = scores.row_range(first, count);
        return copy({product(rows, turn.view(), 1).view()}, {rows});
    };
    if (!all_chunks(scores.rows, rows_per_chunk(scores.rows, 4 * c, 1), x.threads(), rotate))
        fail_output_overflow("scores", scores);
}

} // namespace prinax
