#include <cmath>

#include "stats/exact_rows.hpp"
#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

Matrix covariance_of(const Matrix& x, Real ddof = 1) {
    const Matrix centred = reference::pca(x).standardised;
    return times(inner_products(centred, centred), 1 / (x.rows() - ddof));
}

Model from_covariance(const Array& covariance, const double* means, Size rows,
                      const Options& options) {
    prinax_model* model = nullptr;
    require_ok(prinax_fit_covariance(input(covariance), means, rows, options.get(), &model));
    return Model(model);
}

prinax_status try_covariance(const Matrix& covariance, const Settings& settings = {},
                             Size rows = 10) {
    prinax_model* model = nullptr;
    const prinax_status status = prinax_fit_covariance(input(Array(covariance)), nullptr, rows,
                                                       make_options(settings).get(), &model);
    prinax_model_free(model);
    return status;
}

TEST(FromCovariance, GivesTheFitOfTheRowsUnderEveryOption) {
    const Matrix x = rounded(with_constant_column(ordinary_data(30, 5), 2, 4), Type::float64);
    std::vector<double> means;
    for (const reference::Column& column : reference::pca(x).columns)
        means.push_back(static_cast<double>(column.mean));
    for (const Settings& settings :
         std::vector<Settings>{{},
                               {.components = 2, .scale = true, .ddof = 0},
                               {.fraction = 0.8},
                               {.center = false},
                               {.center_vector = {1, 2, 3, 4, 5}, .scale_vector = {5, 4, 3, 2, 1}},
                               {.components = 3, .column_weights = {1, 0, 2, 3, 4}}}) {
        const Array covariance(covariance_of(x, settings.ddof), Type::float64, Layout::strided);
        const Model model = from_covariance(covariance, means.data(), 30, make_options(settings));
        const reference::Pca exact = Oracle(x, Type::float64, settings).exact();
        const Size k = prinax_model_components(model.get());
        SCOPED_TRACE(testing::Message() << settings);
        EXPECT_EQ(k, prinax_model_components(fit(x, settings).get()));
        const Matrix axes = axes_of(model.get()), scores = exact.standardised * axes;
        const Matrix diagonal =
            tabulate(k, k, [&](Size i, Size j) { return i == j ? exact.variances[i] : 0; });
        EXPECT_TRUE(
            near(times(inner_products(scores, scores), 1 / exact.divisor), diagonal, 1e-12));
        EXPECT_TRUE(near(row_of(prinax_model_variances(model.get()), k), Matrix(1, k, 1) * diagonal,
                         1e-12));
        EXPECT_TRUE(near(transform(model.get(), Array(x)).values(), scores, 1e-12));
        EXPECT_NEAR(prinax_model_total_variance(model.get()), exact.total_variance, 1e-12);
    }
}

// The eigenvalues are 1 and 1 +- 0.71 sqrt(2).
TEST(FromCovariance, TakesARoundedMatrixIfTheKeptComponentsAreSound) {
    const Matrix printed{{1, 0, 0.71}, {0, 1, 0.71}, {0.71, 0.71, 1}};
    const Model model =
        from_covariance(Array(printed), nullptr, 50, make_options({.components = 2}));
    EXPECT_TRUE(near(row_of(prinax_model_variances(model.get()), 2),
                     {{1 + 0.71L * std::sqrt(2.0L), 1}}, 1e-14));
    EXPECT_EQ(try_covariance(printed, {.fraction = 0.99}), PRINAX_OK);
    EXPECT_TRUE(
        bad_data(try_covariance(times(printed, 100)), {"negative eigenvalue -0.409", "first 2"}));
    EXPECT_TRUE(
        bad_data(try_covariance({{1, 0, 0.9}, {0, 1, 0.9}, {0.9, 0.9, 1}}, {.components = 1}),
                 {"negative eigenvalue -0.27"}));
}

TEST(FromCovariance, WhatTheMatrixCannotResolveIsNull) {
    const Matrix covariance = covariance_of(with_collinear_column(ordinary_data(30, 5), 4));
    const Options minka = make_options();
    require_ok(prinax_options_set_rule(minka.get(), PRINAX_RULE_MLE));
    for (const Type type : all_types) {
        EXPECT_EQ(prinax_model_rank(
                      from_covariance(Array(covariance, type), nullptr, 30, make_options()).get()),
                  4);
        EXPECT_EQ(prinax_model_components(
                      from_covariance(Array(covariance, type), nullptr, 30, minka).get()),
                  4);
    }
    EXPECT_EQ(prinax_model_rank(from_covariance(Array(Matrix(3, 3)), nullptr, 9, minka).get()), 0);
}

TEST(FromCovariance, AMatrixThatIsClearlyNoCovarianceIsRefused) {
    EXPECT_TRUE(
        bad_data(try_covariance({{1, 0.5}, {0.4, 1}}), {"not symmetric", "row 0, column 1"}));
    EXPECT_TRUE(
        bad_data(try_covariance({{1, 0}, {0, -1}}), {"not positive semidefinite", "column 1"}));
    EXPECT_TRUE(bad_data(try_covariance({{0, 1e-9}, {1e-9, 1}}), {"not positive semidefinite"}));
    EXPECT_TRUE(bad_data(try_covariance({{1e20, 9e9, 9e9}, {9e9, 1, 0}, {9e9, 0, 1}}),
                         {"negative eigenvalue"}));
    EXPECT_TRUE(bad_data(try_covariance({{1, NAN}, {NAN, 1}}), {"NaN at row 0, column 1"}));
    EXPECT_EQ(try_covariance({{1, NAN}, {NAN, -1}}, {.column_weights = {1, 0}}), PRINAX_OK);
    EXPECT_EQ(try_covariance({{1, 1 + 1e-7}, {1, 1}}), PRINAX_OK);

    const Matrix one = reference::identity(2);
    EXPECT_TRUE(bad_argument(try_covariance(Matrix(2, 3)), {"square"}));
    EXPECT_TRUE(bad_argument(try_covariance(one, {}, 1), {"rows is 1"}));
    EXPECT_TRUE(bad_argument(try_covariance(one, {.components = 3}), {"components is 3"}));
    EXPECT_TRUE(bad_argument(try_covariance(one, {.row_weights = {1, 1}}), {"row weights"}));
    EXPECT_TRUE(
        bad_argument(try_covariance(one, {.missing = PRINAX_MISSING_IMPUTE}), {"imputation"}));
}

// The first two of B's components, the second with its sign changed.
const Matrix two_axes = times({{2, 3, 6}, {3, -6, 2}}, 1 / 7.0L);
constexpr double two_variances[] = {588, 784.0 / 3}, b_total = 2744.0 / 3;

TEST(FromParts, TheModelGivesTheScoresFoundElsewhereAndSurvivesSaving) {
    const double means[] = {10, 20, 30}, scales[] = {2, 8, 3};
    prinax_model* made = nullptr;
    require_ok(prinax_model_create(input(Array(two_axes)), two_variances, b_total, means, scales, 4,
                                   make_options({.column_weights = {1, 2, 1}}).get(), &made));
    const Bytes bytes = saved(Model(made).get());
    require_ok(prinax_model_load_buffer(bytes.data(), std::ssize(bytes), &made));
    const Model model(made);

    const Matrix b = b_stacked() * Matrix{{2, 0, 0}, {0, 4, 0}, {0, 0, 3}};
    const Diagnosis found = diagnose(
        model, Array(tabulate(4, 3, [&](Size i, Size j) { return b(i, j) + means[j]; })), 2);
    EXPECT_TRUE(near(found.scores, {{21, -14}, {21, 14}, {-21, -14}, {-21, 14}}, 1e-13));
    EXPECT_TRUE(near(found.t2, Matrix(4, 1, 1.5), 1e-14));
    EXPECT_TRUE(near(found.q, Matrix(4, 1, 49), 1e-12));
    EXPECT_TRUE(near(row_of(prinax_model_ratios(made), 2), {{9 / 14.0L, 4 / 14.0L}}, 1e-15));
    EXPECT_TRUE(near(row_of(prinax_model_singular_values(made), 2), {{42, 28}}, 1e-13));
    EXPECT_NEAR(prinax_model_noise_variance(made), 196.0 / 3, 1e-12);
    EXPECT_NEAR(prinax_model_column_variances(made)[0], 4 * 144, 1e-11);
}

TEST(FromParts, PrintedAxesAreMadeOrthonormal) {
    prinax_model* made = nullptr;
    require_ok(
        prinax_model_create(input(Array({{0.2857, 0.4286, 0.8571}, {0.4286, -0.8571, 0.2857}})),
                            two_variances, 0, nullptr, nullptr, 4, nullptr, &made));
    const Matrix axes = axes_of(Model(made).get());
    EXPECT_TRUE(near(inner_products(axes, axes), reference::identity(2), 1e-15));
    EXPECT_TRUE(near(transposed(axes), two_axes, 1e-4));
}

TEST(FromParts, PartsThatDoNotMakeAModelAreRefused) {
    prinax_model* made = nullptr;
    const auto create = [&](const Matrix& axes, const double* variances, double total = 0,
                            const double* vector = nullptr, Size rows = 4) {
        return prinax_model_create(input(Array(axes)), variances, total, vector, vector, rows,
                                   nullptr, &made);
    };
    const double rising[] = {1, 2}, negative[] = {1, -1}, with_zero[] = {1, 0, 1},
                 with_nan[] = {1, 1, NAN};
    EXPECT_TRUE(bad_data(create(times(two_axes, 2), two_variances), {"not orthonormal"}));
    EXPECT_TRUE(bad_data(create(Matrix(2, 3, NAN), two_variances), {"axes holds NaN"}));
    EXPECT_TRUE(bad_data(create(two_axes, rising), {"falling"}));
    EXPECT_TRUE(bad_data(create(two_axes, negative), {"component 1 is -1"}));
    EXPECT_TRUE(bad_data(create(two_axes, two_variances, 100), {"total_variance is 100"}));
    EXPECT_TRUE(
        bad_data(create(two_axes, two_variances, 0, with_zero), {"scales is 0 for column 1"}));
    EXPECT_TRUE(bad_data(create(two_axes, two_variances, 0, with_nan), {"means", "column 2"}));
    EXPECT_TRUE(bad_argument(create(two_axes, nullptr), {"variances is null"}));
    EXPECT_TRUE(bad_argument(create(transposed(two_axes), with_zero), {"3 axes", "at most 2"}));
    EXPECT_EQ(made, nullptr);
}

} // namespace
} // namespace tests
