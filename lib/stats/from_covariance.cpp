#include "stats/from_covariance.hpp"

#include <cmath>

#include "kernels/copy.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/eigen.hpp"
#include "linalg/lapack_check.hpp"
#include "pca/results.hpp"
#include "pca/spectrum.hpp"
#include "stats/rules.hpp"

namespace prinax {
namespace {

// The relative rounding error of the matrix's elements.
double roundoff(Type type) {
    return std::ldexp(1.0, -format_in(is_integer(type) ? Type::float64 : type).digits);
}

// Two mirrored correlations may differ by this much: the matrix may have been summed in float32.
double tolerance(Type type) { return std::max(1e-5, 4 * roundoff(type)); }

// A matrix that was printed to two digits may have each correlation out by this much.
constexpr double printing_error = 0.02;

struct Correlations {
    Matrix upper;
    Buffer<double> deviations;
    bool indefinite = false; // by more than the elements' type explains
};

Correlations read_correlations(const View& matrix, const Options& options, int threads) {
    const Index p = matrix.rows;
    Correlations found{Matrix(p, p), Buffer<double>(p)};
    Matrix& r = found.upper;
    copy({matrix}, {r.view()});
    const auto element = [&](Index i, Index j) {
        if (options.column_weight(i) == 0 || options.column_weight(j) == 0) return 0.0;
        if (!std::isfinite(r(i, j)))
            fail(Fault::data, std::isnan(r(i, j)) ? Reason::gap : Reason::infinite,
                 Argument("covariance"), " holds ", std::isnan(r(i, j)) ? "NaN" : "Inf", " at row ",
                 at_row(i), ", column ", at_column(j));
        return r(i, j);
    };
    for (Index j = 0; j < p; ++j) {
        if (element(j, j) < 0)
            fail(Fault::data, "covariance is not positive semidefinite: column ", at_column(j),
                 " has the variance ", r(j, j));
        found.deviations[j] = std::sqrt(element(j, j));
        r(j, j) = found.deviations[j] > 0 ? 1 : 0;
        for (Index i = 0; i < j; ++i) {
            const double above = element(i, j), below = element(j, i),
                         most = found.deviations[i] * found.deviations[j];
            if (std::abs(above - below) > tolerance(matrix.type) * most)
                fail(Fault::data, "covariance is not symmetric: it holds ", above, " at row ",
                     at_row(i), ", column ", at_column(j), ", but ", below, " opposite");
            if (std::abs(above) > (1 + printing_error) * most)
                fail(Fault::data, "covariance is not positive semidefinite: columns ", Position{i},
                     " and ", Position{j}, " have a correlation beyond 1");
            r(i, j) = most > 0 ? (above / most + below / most) / 2 : 0;
        }
    }
    // Judging the correlations gives a small column as much say as a large one. Independent errors
    // of size e move an eigenvalue by about e sqrt(p).
    const auto semidefinite_within = [&](double error) {
        return exceeds_diagonal(r.copy(), -error * std::sqrt(static_cast<double>(p)), threads);
    };
    found.indefinite = !semidefinite_within(tolerance(matrix.type));
    if (found.indefinite && !semidefinite_within(printing_error))
        fail(Fault::data,
             "covariance is not positive semidefinite: its correlations have the negative "
             "eigenvalue ",
             SymmetricEigen(std::move(r), threads).values()[p - 1],
             ", which rounding cannot explain");
    return found;
}

// The upper triangle of Z'Z, over the live columns.
Matrix analysed_products(Matrix correlations, const Standardisation& standard, double n) {
    const Index p = correlations.rows();
    Buffer<double> unit(p);
    for (Index j = 0; j < p; ++j) unit[j] = 1 / standard.columns.spread[j] / std::sqrt(n);
    recentre(correlations, unit, standard, standard.frame.scale, n, 1);
    return standard.live_ones().drop(Gram{std::move(correlations), {}}).products;
}

Buffer<double> column_squares(const Matrix& products) {
    Buffer<double> squares(products.rows());
    for (Index j = 0; j < squares.size(); ++j) squares[j] = products(j, j);
    return squares;
}

// What rounding can add to an eigenvalue, given the columns' squares averaged along its axis.
double noise_in(double along_axis, double largest, const View& matrix) {
    return gram_error * largest +
           2 * roundoff(matrix.type) * std::sqrt(static_cast<double>(matrix.rows)) * along_axis;
}

Index apply_rule(Buffer<double> values, const Buffer<double>& squares, const View& matrix,
                 const Standardisation& standard, const Census& census, const Options& options,
                 int threads) {
    const double noise =
        noise_in(standard.total / static_cast<double>(values.size()), values[0], matrix);
    for (double& value : values) value = value > noise ? value : 0;
    values.truncate(standard.rank_bound);
    const Scree scree{values.span(), squares.span(), census.weight, standard.live_columns, threads};
    return std::clamp<Index>(count_by_rule(scree, options), 1, census.most_components());
}

// A negative eigenvalue shows that the matrix is out by at least its size, so only larger
// eigenvalues can be told from 0.
Index count_above_error(const Buffer<double>& values) {
    const double error = std::max(0.0, -values[values.size() - 1]);
    return std::ranges::count_if(values, [&](double value) { return value > error; });
}

[[noreturn]] void fail_indefinite(const Buffer<double>& values, double to_variance) {
    fail(Fault::data, Reason::too_many_components,
         "covariance is not positive semidefinite: it has the negative eigenvalue ",
         values[values.size() - 1] * to_variance, ", and only the first ",
         count_above_error(values),
         " components are larger than that: ", Advice{"use fewer components"});
}

} // namespace

Model fit_covariance(const View& matrix, const double* means, const Census& census,
                     const Options& options, int threads) {
    require_usable_lapack();
    const Progress progress(options.progress);
    Progress::start_pass();
    const Index p = matrix.rows;
    Correlations correlations = read_correlations(matrix, options, threads);
    Columns columns = Columns::zeros(p);
    for (Index j = 0; j < p; ++j) {
        if (means) columns.origin[j] = means[j];
        columns.spread[j] =
            correlations.deviations[j] * std::sqrt(1 - options.ddof / census.weight);
    }
    Standardisation standard = standardise(std::move(columns), census, options);

    Index k =
        options.rule != Rule::none ? 1 : choose_components(options, {}, census.most_components());
    Eigenpairs pairs;
    Tail tail;
    Buffer<double> squares;
    if (standard.rank_bound > 0) {
        Matrix products = analysed_products(std::move(correlations.upper), standard, census.weight);
        squares = column_squares(products);
        SymmetricEigen eigen(std::move(products), threads, options.eigensolver);
        const Buffer<double>& values = eigen.values();
        k = options.rule != Rule::none
                ? apply_rule(values.copy(), squares, matrix, standard, census, options, threads)
                : choose_components(options, values.span(), census.most_components());
        const Index resolved = correlations.indefinite ? count_above_error(values) : k;
        if (options.rule != Rule::none) k = std::min(k, std::max<Index>(1, resolved));
        if (k > resolved && resolved < values.size())
            fail_indefinite(values,
                            1 / census.divisor(options.ddof) / standard.unit / standard.unit);
        const Index count = std::min(k, eigen.order());
        if (count < values.size() && values[count] > gram_error * values[0])
            tail = tail_of(values.span().subspan(static_cast<std::size_t>(count)));
        Progress::poll();
        pairs = eigen.leading(count);
    }

    // The matrix resolves far less than the data would, so more components are null.
    Buffer<std::uint8_t> unresolved(pairs.values.size());
    for (Index j = 0; j < unresolved.size(); ++j) {
        double along_axis = 0;
        for (Index i = 0; i < squares.size(); ++i)
            along_axis += pairs.vectors(i, j) * pairs.vectors(i, j) * squares[i];
        unresolved[j] = pairs.values[j] <= noise_in(along_axis, pairs.values[0], matrix);
    }
    for (double& value : pairs.values) value = std::sqrt(std::max(value, 0.0));
    Decomposition found{standard.live_ones().restore(std::move(pairs.vectors), k),
                        std::move(pairs.values),
                        {},
                        tail,
                        Route::covariance};
    Results results = make_results(found, std::move(standard), census, 0, options, threads);
    results.type = matrix.type;
    for (Index j = 0; j < unresolved.size(); ++j) results.null_components[j] |= unresolved[j];
    return Model(std::move(results));
}

} // namespace prinax
