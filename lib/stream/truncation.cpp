#include "stream/truncation.hpp"

#include "fit/selection.hpp"
#include "linalg/eigen.hpp"
#include "pca/gram_spectrum.hpp"
#include "pca/route_svd.hpp"
#include "pca/routes.hpp"
#include "source/split_source.hpp"
#include "stream/regression.hpp"

namespace prinax {
namespace {

// If the largest eigenvalue to be dropped is above this share of the first, the data's rank exceeds
// the stream's, and a Gram matrix's errors add under 2% to the loss. Else the vectors are refined.
constexpr double least_unrefined = 1e-12;

// The work on one column costs about this many multiply-adds.
constexpr double column_cost = 64;

// The scales and the total of standardise(), without the other arrays that only a model needs.
Standardisation scale_columns(const Columns& columns, const Source& source,
                              const Options& options) {
    const Index p = columns.size();
    Standardisation standard{};
    Buffer<double>& scale = standard.frame.scale = Buffer<double>(p);
    parallel_ranges(p, column_cost, source.threads(), [&](Range some) {
        for (Index j = some.first; j < some.end(); ++j)
            scale[j] = centred_column_factor(columns, j, source.census(), options);
    });
    double largest = 0;
#pragma omp simd reduction(max : largest)
    for (Index j = 0; j < p; ++j) largest = std::max(largest, scale[j] * columns.spread[j]);
    standard.unit = normaliser(maximum_over(source.census().place.group, largest));
    double squares = 0;
#pragma omp simd reduction(+ : squares)
    for (Index j = 0; j < p; ++j) {
        const double size = (scale[j] *= standard.unit) * columns.spread[j];
        squares += size * size;
    }
    standard.total = source.census().weight * sum_over(source.census().place.group, squares);
    return standard;
}

double trace_of(const Matrix& gram) {
    double trace = 0;
    for (Index j = 0; j < gram.columns(); ++j) trace += gram(j, j);
    if (!std::isfinite(trace))
        fail(Fault::data, Reason::overflow,
             "the scaled and weighted columns are out of the range "
             "of float64: multiply the data by a constant");
    return trace;
}

// The vectors to keep, and upper bounds on the singular values past them.
Spectrum split_at(Index rank, const Problem& problem, Matrix gram) {
    const Index order = problem.order();
    Eigenpairs pairs = SymmetricEigen(std::move(gram), problem.source.threads()).leading(order);
    const double first = pairs.values[0];
    LeftSvd svd;
    if (pairs.values[rank] >= least_unrefined * first) {
        pairs.values[rank] += 2 * gram_error * first;
        for (double& value : pairs.values) value = std::sqrt(std::max(value, 0.0));
        svd = {std::move(pairs.values), std::move(pairs.vectors)};
    } else {
        const Index accurate = std::ranges::count_if(
            pairs.values, [&](double value) { return value >= full_trust.value * first; });
        svd = refine(problem, std::move(pairs), accurate, Eigensolver::automatic);
    }
    svd.vectors.keep_columns(rank);
    return {rank, std::move(svd.values), std::move(svd.vectors), {}, Route::gram};
}

Matrix first_unit_vectors(Index order, Index count) {
    Matrix u(order, count, 0.0);
    for (Index j = 0; j < count; ++j) u(j, j) = 1;
    return u;
}

// Dropped eigenvalues are taken to be as large as they can be, so the limit of Q errs high.
Tail with_loss(const Tail& tail, double bound, double trace) {
    if (trace == 0) return tail;
    const double each = std::min(bound, trace), own = tail.sum * tail.second,
                 squares = own + trace * each;
    return {tail.sum + trace, squares / (tail.sum + trace),
            squares > 0 ? (own * tail.third + trace * each * each) / squares : 0};
}

[[noreturn]] void fail_fraction(double fraction, Index rank) {
    fail(Fault::argument, Reason::too_many_components, Argument("fraction"), " is ", fraction,
         ", which the stream's ", rank, " components do not reach");
}

} // namespace

Truncation truncate(StackSource& stack, Index rank, const Loss& earlier, const Options& options) {
    Columns columns = stack.describe();
    const Index order = stack.rows();
    if (order <= rank) return {std::move(columns), first_unit_vectors(order, order), {}};

    std::optional<SplitSource> split;
    Source& source =
        stack.census().place.group ? static_cast<Source&>(split.emplace(stack)) : stack;
    Problem problem{source, scale_columns(columns, source, options), Side::rows, false};
    const double unit = problem.standard.unit;

    // If the earlier folds dropped almost nothing, a Gram matrix will probably not do for this one.
    const double total = problem.standard.total,
                 usual = std::pow(earlier.bound * unit, 2) * stack.later_share();
    std::optional<Spectrum> found;
    if (stack.earlier_rows() > 0 && std::isfinite(total) && usual < least_unrefined * total)
        found = split_by_regression(stack, problem, rank);
    if (!found) {
        Matrix gram =
            source.gram(problem.standard.frame.map(), Side::rows, Summing::float64).products;
        if (trace_of(gram) == 0) return {std::move(columns), first_unit_vectors(order, rank), {}};
        const auto find = [&] { return std::optional(split_at(rank, problem, std::move(gram))); };
        found = std::move(solve_on_leader(problem, find)->spectrum);
    }
    const auto dropped = found->values.span().subspan(static_cast<std::size_t>(rank));
    return {std::move(columns),
            std::move(found->vectors),
            {dropped[0] / unit, std::sqrt(tail_of(dropped, 2).sum) / unit}};
}

Results results_of_stack(StackSource& stack, Index rank, const Loss& loss, Options options) {
    std::optional<SplitSource> split;
    Source& source =
        stack.census().place.group ? static_cast<Source&>(split.emplace(stack)) : stack;
    const Census& census = source.census();
    require_enough(census, options);
    require_components(census, options);

    Standardisation standard = standardise(source.describe(), census, options, source.threads());
    Matrix gram = source.gram(standard.frame.map(), Side::rows, Summing::float64).products;
    const double bound = std::pow(loss.bound * standard.unit, 2),
                 lost = std::pow(loss.trace * standard.unit, 2);
    // The route judges its accuracy by the stack's own total and rank.
    const double kept = trace_of(gram), total = std::exchange(standard.total, kept);
    standard.rank_bound = std::min(standard.rank_bound, stack.rows());

    const double fraction = options.fraction;
    if (fraction > 0 && enough_variance(fraction, kept + lost) > kept)
        fail_fraction(fraction, rank);
    if (fraction > 0 && kept > 0) options.fraction = std::min(1.0, fraction * (1 + lost / kept));
    if (fraction == 0 && options.components == 0)
        options.components = std::min(rank, census.components());
    GramProblem formed{{source, std::move(standard), Side::rows, options.center_on_mean},
                       Precision::float64,
                       std::move(gram)};
    Solution solution =
        *solve_on_leader(formed.problem, [&] { return gram_spectrum(formed, options); });
    if (solution.spectrum.components > rank) fail_fraction(fraction, rank);

    solution.problem.standard.total = total;
    solution.spectrum.tail = with_loss(solution.spectrum.tail, bound, lost);
    Results results = find_components(std::move(solution), options).results;
    results.variance_bound = loss.bound * (loss.bound / results.divisor());
    return results;
}

} // namespace prinax
