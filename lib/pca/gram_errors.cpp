#include "pca/gram_errors.hpp"

#include <cmath>

#include "linalg/basis.hpp"
#include "linalg/lanczos.hpp"
#include "pca/cost.hpp"

namespace prinax {
namespace {

// Errors between pairs whose values differ by more than this many tau act only at second order.
constexpr double cluster_width = 10;

// Chooses the arithmetic of A'(A W). float32 adds errors of its own, but they can only raise the
// estimates, and are small, since no term is a large component's square. However, it may round A
// just as the Gram matrix's pass did, and so be blind to that rounding. So it is used only if u
// |A|_F, the most by which that moves a singular value, is harmless at the floor.
Products products_for(const Problem& problem, double floor, Precision arithmetic) {
    const auto [tau, unit] = contract_for(problem.source.type());
    const bool harmless = unit * std::sqrt(problem.standard.total) <= tau / 2 * std::sqrt(floor);
    return arithmetic == Precision::float32 && harmless &&
                   (problem.side == Side::rows || problem.standard.fits_float32)
               ? Products::both_in_float32
               : Products::both;
}

} // namespace

double estimate_row_norm(const Matrix& product, Index row, Index first, Index count) {
    double sum = 0;
    for (Index c = first; c < first + count; ++c) sum += product(row, c) * product(row, c);
    return std::sqrt(sum / static_cast<double>(count));
}

GramErrors measure_errors(const Problem& problem, SymmetricEigen& eigen, const Eigenpairs& pairs,
                          double floor, Precision arithmetic, unsigned round) {
    const int threads = problem.source.threads();
    const Index count = pairs.values.size();
    const Index probes = probes_for(problem.order());
    const View v = pairs.vectors.view();
    const auto root = [&](Index j) { return std::sqrt(std::max(pairs.values[j], floor)); };

    // The probes are W = M Z for a random Z. M scales the direction of each v_j by 1 / sqrt(l_j),
    // and all other directions by 1 / sqrt(floor).
    std::mt19937_64 random(std::mt19937_64::default_seed + round); // so that a fit repeats
    Matrix w(v.rows, probes);
    fill_random(w.data(), v.rows * probes, random);
    Matrix along = product(v.transposed(), w.view(), threads);
    for (Index c = 0; c < probes; ++c) {
        for (Index j = 0; j < count; ++j) along(j, c) *= 1 / root(j) - 1 / std::sqrt(floor);
        for (Index i = 0; i < v.rows; ++i) w(i, c) /= std::sqrt(floor);
    }
    multiply<double>({v}, along.view(), {.view = w.view(), .add = true}, threads);

    // E W is A'(A W) less the computed matrix times W. A float32 eigensolver checks its own errors.
    // A float64 one does not, and they are as large as those of the sums. To include them, the
    // matrix for which the pairs are exact, V L V', stands in for the computed one.
    Matrix error = problem.project(w, products_for(problem, floor, arithmetic)).cross;
    Matrix computed;
    if (arithmetic == Precision::float32) {
        computed = product(eigen.whole_matrix().view(), w.view(), threads);
    } else {
        along = product(v.transposed(), w.view(), threads);
        for (Index c = 0; c < probes; ++c)
            for (Index j = 0; j < count; ++j) along(j, c) *= pairs.values[j];
        computed = product(v, along.view(), threads);
    }
    for (Index i = 0; i < v.rows * probes; ++i) error.data()[i] -= computed.data()[i];

    along = remove_span(v, error, threads);
    GramErrors errors{Buffer<double>(count),
                      std::sqrt(sum_of_squares(error.span()) / static_cast<double>(probes) / floor),
                      probes};
    for (Index j = 0; j < count; ++j)
        errors.rows[j] = estimate_row_norm(along, j, 0, probes) / root(j);
    return errors;
}

void GramErrors::pool(const GramErrors& more) {
    const double share =
        static_cast<double>(more.probes) / static_cast<double>(probes + more.probes);
    const auto pooled = [&](double a, double b) {
        return std::sqrt(std::lerp(a * a, b * b, share));
    };
    std::ranges::transform(rows, more.rows, rows.begin(), pooled);
    rest = pooled(rest, more.rest);
    probes += more.probes;
}

// Within a cluster the errors can add up, to the Frobenius norm of its rows of F. The contract lets
// an eigenvalue be out by 2 tau, of which the eigensolver may have used half.
Index GramErrors::accurate_pairs(const Buffer<double>& values, double tau,
                                 Index more_probes) const {
    const double allowed = tau / probe_margin(probes + more_probes);
    double cluster = 0;
    for (Index first = 0, j = 0; j < rows.size(); ++j) {
        for (; first < j && values[first] - values[j] > cluster_width * tau * values[first];
             ++first)
            cluster -= rows[first] * rows[first];
        cluster += rows[j] * rows[j];
        if (!(cluster <= allowed * allowed)) return first;
    }
    return rows.size();
}

bool GramErrors::rest_stays_below(double gap, double tau) const {
    return 2 * probe_margin(probes) * rest <= gap + tau;
}

// The vectors left out move a value by at most its row's squared norm over the gap.
bool GramErrors::span_is_accurate(double gap, double tau) const {
    const double worst = probe_margin(probes) * *std::ranges::max_element(rows);
    return worst * worst <= tau * gap;
}

// That part is a block of the accurate pairs' rows of F, and raises a value by at most its squared
// norm.
bool GramErrors::leak_is_slight(Index accurate, double tau) const {
    const double squares = sum_of_squares(rows.span().first(static_cast<std::size_t>(accurate)));
    return std::pow(probe_margin(probes), 2) * squares <= tau / 2;
}

} // namespace prinax
