#include "linalg/iterated_eigen.hpp"

#include <cmath>
#include <numeric>

#include "base/progress.hpp"
#include "kernels/symmetric_multiplier.hpp"
#include "linalg/basis.hpp"
#include "linalg/lanczos.hpp"
#include "linalg/range.hpp"
#include "linalg/reduced_eigen.hpp"

namespace prinax {
namespace {

// A wider block shares the fetching of the matrix among more vectors, but needs a larger basis.
constexpr Index block = SymmetricMultiplier<double>::vectors;

// A block finds only as many copies of a value as it has vectors. Values this close count as
// copies.
constexpr double cluster_width = 1e-3;

constexpr Index tail_probes = 32;

// The basis in which `count` pairs usually converge.
Index expected_size(Index count, Precision accuracy) {
    return round_up(
        accuracy == Precision::float32 ? 5 * count / 2 + 7 * block : 3 * count + 11 * block, block);
}

// The products with the matrix, keeping the basis orthogonal, and two looks at the Ritz pairs.
double cost_of_basis(Index order, Index size, Index count, Precision arithmetic) {
    const auto m = static_cast<double>(order), s = static_cast<double>(size);
    return m * m * (150 + s * (arithmetic == Precision::float32 ? 0.8 : 1.6)) +
           m * s * (2 * s + 1000) + 2 * reduction_cost(size, count + block, arithmetic);
}

// How many pairs come before the first that has not converged.
Index converged(const Ritz& ritz, Precision accuracy) {
    const Buffer<double>& values = ritz.pairs.values;
    const double share = accuracy == Precision::float32 ? 1e-5 : 1e-13;
    Index count = 0;
    while (count < values.size() &&
           ritz.residuals[count] <= share * values[count] + 8 * 0x1p-53 * values[0])
        ++count;
    return count;
}

bool cluster_fills_block(const Buffer<double>& values, Index count) {
    for (Index j = 0; j < count; ++j)
        if (values[j] - values[j + block - 1] <= cluster_width * values[j] + 1e-13 * values[0])
            return true;
    return false;
}

template <class T>
std::optional<Eigenpairs> iterate_in(const Matrix& a, double scale, Index count, Precision accuracy,
                                     double budget, int threads) {
    constexpr Precision arithmetic =
        std::is_same_v<T, float> ? Precision::float32 : Precision::float64;
    const Index order = a.rows();
    const auto cost = [&](Index size) { return cost_of_basis(order, size, count, arithmetic); };
    Index size = expected_size(count, accuracy), capacity = size;
    while (capacity + block <= 2 * order / 3 && cost(capacity + block) <= cost(size) + budget)
        capacity += block;

    SymmetricMultiplier<T> times(a, scale, threads);
    std::mt19937_64 random; // NOLINT(bugprone-*): the same matrix must give the same answer
    BlockLanczos lanczos(Matrix(order, 0), block, capacity, random, threads, arithmetic);
    while (size <= capacity) {
        while (lanczos.size() < size) {
            const Matrix products = times(lanczos.block());
            if (lanczos.size() == 0) require_finite(products.span());
            lanczos.extend(products);
            Progress::poll();
        }
        Ritz ritz = lanczos.ritz(count + block);
        if (cluster_fills_block(ritz.pairs.values, count)) break;
        const Index done = converged(ritz, accuracy);
        if (done >= count) {
            for (double& value : ritz.pairs.values) value /= scale;
            return Eigenpairs{std::move(ritz.pairs.values),
                              lanczos.vectors(ritz.pairs.vectors.view())};
        }
        // Pairs converge at a steady rate, once the first blocks have found the spectrum's edge.
        const Index more = (count - done) * size / (done + 2 * block);
        size += round_up(std::max(more + block, size / 6), block);
    }
    return {};
}

} // namespace

double iteration_cost(Index order, Index count, Precision arithmetic) {
    const Index size = expected_size(count, arithmetic);
    return 2 * size > order ? HUGE_VAL : cost_of_basis(order, size, count, arithmetic);
}

std::optional<Eigenpairs> iterate(const Matrix& a, double scale, Index count, Precision arithmetic,
                                  Precision accuracy, double budget, int threads) {
    const auto run = arithmetic == Precision::float32 ? iterate_in<float> : iterate_in<double>;
    return run(a, scale, count, accuracy, budget, threads);
}

// For a random w, the mean of w'A^p w is the trace of A^p (Hutchinson, 1989).
PowerSums estimate_sums_beside(const Matrix& a, const Matrix& vectors, int threads) {
    std::mt19937_64 random(1); // NOLINT(bugprone-*): not the block that found the vectors
    Matrix w(a.rows(), tail_probes);
    fill_random(w.data(), w.rows() * tail_probes, random);
    remove_span(vectors.view(), w, threads);
    Matrix once = product(a.view().transposed(), w.view(), threads);
    remove_span(vectors.view(), once, threads); // again: A magnifies what rounding left
    const Matrix twice = product(a.view().transposed(), once.view(), threads);
    const auto mean_with_once = [&](const Matrix& other) {
        const std::span<const double> x = once.span();
        return std::inner_product(x.begin(), x.end(), other.data(), 0.0) / tail_probes;
    };
    return {mean_with_once(once), std::max(0.0, mean_with_once(twice))};
}

} // namespace prinax
