#include "stream/regression.hpp"

#include "kernels/multiply.hpp"
#include "linalg/basis.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/eigen.hpp"
#include "pca/route_svd.hpp"

namespace prinax {
namespace {

// The sample has this many columns for each row of the stack.
constexpr Index columns_per_row = 8;

// A sampled column costs a cache line, so the sample may be at most one part in this many.
constexpr Index columns_per_sampled = 8;

// The regression leaves out directions in which the sample of B, with its rows scaled to length 1,
// has a smaller sum of squares.
constexpr double least_regressor = 1e-6;

// The terms of N'B may have this many times the stack's sum of squares, which costs R two bits.
constexpr double most_growth = 16;

// The share by which the Gram matrix's errors may add to the loss.
constexpr double most_doubt = 0.02;

// N = -(B B')^+ B X', from the Gram matrix of B above X.
Matrix regress(Matrix gram, Index kept, int threads) {
    Buffer<double> inverses(kept);
    Matrix cosines(kept, kept);
    for (Index j = 0; j < kept; ++j) {
        inverses[j] = gram(j, j) > 0 ? 1 / std::sqrt(gram(j, j)) : 0;
        for (Index i = 0; i <= j; ++i) cosines(i, j) = gram(i, j) * inverses[i] * inverses[j];
    }
    auto [values, w] = SymmetricEigen(std::move(cosines), threads).leading(kept);
    for (Index j = 0; j < kept; ++j)
        for (Index i = 0; i < kept; ++i)
            w(i, j) *= values[j] > least_regressor ? inverses[i] / std::sqrt(values[j]) : 0;
    Matrix along =
        product(w.view().transposed(),
                gram.view().row_range(0, kept).column_range(kept, gram.rows() - kept), threads);
    for (Index i = 0; i < along.rows() * along.columns(); ++i) along.data()[i] *= -1;
    return product(w.view(), along.view(), threads);
}

// The sum of squares of a matrix, once each row is multiplied by its norm.
double scaled_squares(const Matrix& a, const Buffer<double>& norms) {
    double sum = 0;
    for (Index j = 0; j < a.columns(); ++j)
        for (Index i = 0; i < a.rows(); ++i) sum += std::pow(a(i, j) * norms[i], 2);
    return sum;
}

// Let Y be B above R, and `gram` its Gram matrix. The stack is T Y, where T subtracts N'B again.
std::optional<Spectrum> split(const Problem& problem, Matrix gram, Matrix n, Index rank) {
    const Index order = problem.order(), kept = n.rows(), later = n.columns();
    const int threads = problem.source.threads();
    Buffer<double> norms(order);
    for (Index j = 0; j < order; ++j) norms[j] = std::sqrt(gram(j, j));
    if (!(scaled_squares(n, norms) <= most_growth * problem.standard.total)) return {};

    // With Y Y' = L L', the stack has the left vectors of T L.
    Matrix factor = semidefinite_factor(std::move(gram), norms, threads);
    for (Index i = 0; i < kept * later; ++i) n.data()[i] *= -1;
    multiply<double>({n.view().transposed()}, factor.view().row_range(0, kept),
                     {.view = factor.view().row_range(kept, later), .add = true}, threads);
    LeftSvd svd = left_svd(std::move(factor), threads, Eigensolver::automatic);

    // Dropping the vectors U drops Z'Y, where Z = T'U. The errors of Y Y' and of L are relative to
    // the norms of Y's rows, so they move Z'Y Y'Z by less than `doubt`.
    Matrix z = svd.vectors.copy_columns(rank, order - rank);
    multiply<double>({n.view()}, z.view().row_range(kept, later),
                     {.view = z.view().row_range(0, kept), .add = true}, threads);
    const double doubt = static_cast<double>(order) * gram_error * scaled_squares(z, norms);
    const double rounding = contract_for(Type::float64).unit * svd.values[0];
    if (doubt <= most_doubt * std::pow(svd.values[rank], 2) + rounding * rounding)
        svd.values[rank] = std::hypot(svd.values[rank], std::sqrt(doubt));
    else
        svd = refine(problem, {std::move(svd.values), std::move(svd.vectors)}, 0,
                     Eigensolver::automatic);
    svd.vectors.keep_columns(rank);
    return Spectrum{rank, std::move(svd.values), std::move(svd.vectors), {}, Route::gram};
}

} // namespace

std::optional<Spectrum> split_by_regression(StackSource& stack, Problem& problem, Index rank) {
    const Placement& place = stack.census().place;
    const Index order = stack.rows(), sampled = columns_per_row * order;
    if (sampled * columns_per_sampled > place.whole_columns) return {};
    const auto over_all_ranks = [&](const auto& own) {
        Matrix gram = stack.columns() > 0 ? own() : Matrix(order, order, 0.0);
        if (place.group) place.group->sum_upper(gram);
        return gram;
    };
    const Affine<double> frame = problem.standard.frame.map();
    const auto of_sample = [&] {
        return stack.gram_of_sample(frame.scale,
                                    ceil_div(sampled * stack.columns(), place.whole_columns));
    };
    Matrix n = regress(over_all_ranks(of_sample), stack.earlier_rows(), stack.threads());
    // Ranks with different kernel sets round differently.
    if (place.group) place.group->broadcast(n);
    Matrix gram = over_all_ranks([&] { return stack.gram_of_residuals(frame, n); });
    std::optional<Solution> found = solve_on_leader(
        problem, [&] { return split(problem, std::move(gram), std::move(n), rank); });
    return found ? std::optional(std::move(found->spectrum)) : std::nullopt;
}

} // namespace prinax
