// Inputs with answers in closed form or in print, on every route.
#include <cmath>
#include <thread>

#include "support/contract.hpp"
#include "support/data.hpp"
#include "support/pages.hpp"

namespace tests {
namespace {

Matrix variances(const Model& model) {
    return row_of(prinax_model_variances(model.get()), prinax_model_components(model.get()));
}

Matrix ratios(const Model& model) {
    return row_of(prinax_model_ratios(model.get()), prinax_model_components(model.get()));
}

Matrix b_variances(Real rows) { return times({{441, 196, 49}}, rows / (rows - 1)); }

void expect_b(const Model& model) {
    EXPECT_TRUE(near(row_of(prinax_model_singular_values(model.get()), 3), {{42, 28, 14}}, 1e-13));
    EXPECT_TRUE(near(axes_of(model.get()), b_axes(), 1e-14));
}

class KnownAnswers : public testing::TestWithParam<prinax_route> {
protected:
    static Settings on_route(Settings settings = {}) {
        settings.route = GetParam();
        return settings;
    }
};
INSTANTIATE_TEST_SUITE_P(Route, KnownAnswers, testing::ValuesIn(all_routes));

TEST_P(KnownAnswers, TheRouteAskedForGivesB) {
    const Model model = fit(b_stacked(), on_route());
    expect_b(model);
    EXPECT_EQ(prinax_model_route(model.get()), GetParam());
}

TEST_P(KnownAnswers, AHugeMeanChangesNothing) {
    for (const auto& [type, mean] : {std::pair(Type::float32, 1e6), {Type::float64, 0x1p40}}) {
        const Matrix b = b_stacked(250);
        const Array x(tabulate(1000, 3, [&](Size i, Size j) { return b(i, j) + mean; }), type);
        Array scores(1000, 3, type);
        const Model model = fit(input(x), on_route(), output(scores));
        const Real close = 100 * unit_roundoff(type);
        EXPECT_TRUE(near(axes_of(model.get()), b_axes(), close));
        EXPECT_TRUE(near(variances(model), b_variances(1000), 441 * close));
        EXPECT_TRUE(near(scores.values(), b_scores(250), 21 * close));
        EXPECT_TRUE(near(transform(model.get(), x).values(), b_scores(250), 21 * close));
    }
}

TEST_P(KnownAnswers, RatiosDivideByTheVarianceOfAllColumns) {
    EXPECT_TRUE(near(ratios(fit(b_stacked(), on_route({.components = 2}))),
                     times({{9, 4}}, 1 / 14.0L), 1e-15));
}

TEST_P(KnownAnswers, ScaledVariancesSumToTheNumberOfColumnsWithAnyDdof) {
    for (const double ddof : {0, 1}) {
        const Model model = fit(b_stacked(), on_route({.scale = true, .ddof = ddof}));
        EXPECT_TRUE(near(variances(model) * Matrix(3, 1, 1), {{3}}, 1e-14));
        EXPECT_TRUE(near(ratios(model) * Matrix(3, 1, 1), {{1}}, 1e-14));
    }
}

TEST_P(KnownAnswers, AFractionKeepsTheFewestComponentsThatReachIt) {
    for (const auto& [fraction, k] : {std::pair(0.5, 1),
                                      {9.0 / 14, 1},
                                      {0.643, 2},
                                      {0.9, 2},
                                      {13.0 / 14, 2},
                                      {0.95, 3},
                                      {1, 3}})
        EXPECT_EQ(prinax_model_components(fit(b_stacked(), on_route({.fraction = fraction})).get()),
                  k)
            << fraction;
}

TEST_P(KnownAnswers, SignsDoNotDependOnTheOrderOrTheSignOfTheRows) {
    const Matrix b = b_stacked();
    expect_b(fit(tabulate(4, 3, [&](Size i, Size j) { return b(3 - i, j); }), on_route()));
    expect_b(fit(times(b, -1), on_route()));
}

TEST_P(KnownAnswers, TheFirstOfTwoEqualLoadingsIsPositive) {
    const Matrix x = tabulate(10, 2, [](Size i, Size j) { return (i + 1) * (1 - 2 * j); });
    for (const Type type : all_types)
        EXPECT_TRUE(near(axes_of(fit(input(Array(x, type)), on_route()).get()),
                         times({{1, 1}, {-1, 1}}, std::sqrt(0.5L)), 100 * unit_roundoff(type)));
}

TEST_P(KnownAnswers, NullAxesOfWideDataAreOrthonormal) {
    const Model model = fit(Matrix{{1}, {2}, {6}} * Matrix(1, 8, 1), on_route({.components = 3}));
    const Matrix axes = axes_of(model.get());
    EXPECT_TRUE(near(variances(model), {{56, 0, 0}}, 1e-13));
    EXPECT_TRUE(near(inner_products(axes, axes), reference::identity(3), 1e-14));
    EXPECT_EQ(prinax_model_rank(model.get()), 1);
}

TEST_P(KnownAnswers, ACollinearColumnWhitensToZero) {
    for (const Type type : all_types) {
        const Array x(with_collinear_column(leading_columns(b_stacked(250), 4), 3), type);
        const Matrix scores =
            transform(fit(input(x), on_route({.whiten = true})).get(), x).values();
        const Matrix expected = with_constant_column(reference::identity(4), 3, 0);
        EXPECT_TRUE(near(times(inner_products(scores, scores), 1 / 999.0L), expected,
                         100 * unit_roundoff(type)));
        EXPECT_EQ(reference::norm(scores.column(3)), 0);
    }
}

TEST_P(KnownAnswers, AConstantColumnIsNotScaledIntoAComponent) {
    const Model model = fit(with_constant_column(leading_columns(b_stacked(250), 4), 3, 0.1),
                            on_route({.scale = true}));
    for (Size j = 0; j < 3; ++j) EXPECT_EQ(axes_of(model.get())(3, j), 0);
    EXPECT_NEAR(prinax_model_total_variance(model.get()), 3, 1e-14);
    EXPECT_EQ(prinax_model_scales(model.get())[3], 1);
    EXPECT_EQ(prinax_model_constant_columns(model.get())[3], 1);
}

TEST_P(KnownAnswers, ConstantDataHaveRankZeroAndNoNaN) {
    const Array sevens(Matrix(5, 3, 7));
    for (const bool scale : {false, true}) {
        const Model model = fit(input(sevens), on_route({.scale = scale, .whiten = true}));
        EXPECT_TRUE(near(variances(model), Matrix(1, 3), 0));
        EXPECT_TRUE(near(ratios(model), Matrix(1, 3), 0));
        EXPECT_TRUE(near(transform(model.get(), sevens).values(), Matrix(5, 3), 0));
        EXPECT_EQ(prinax_model_rank(model.get()), 0);
    }
}

TEST_P(KnownAnswers, TheCallersCentreReplacesTheMean) {
    const Model model = fit(b_stacked(), on_route({.center_vector = {4, 6, 12}}));
    EXPECT_TRUE(near(times(variances(model), 3), {{2548, 784, 196}}, 1e-11));
}

View b_in(const Pages& pages, Size row_stride) {
    const Matrix b = b_stacked();
    for (Size i = 0; i < 4; ++i)
        for (Size j = 0; j < 3; ++j)
            static_cast<double*>(pages.data())[i * row_stride + j] = static_cast<double>(b(i, j));
    View view{};
    prinax_view_dense(&view, pages.data(), PRINAX_FLOAT64, 4, 3, row_stride, 1);
    return view;
}

TEST_P(KnownAnswers, StridesReachPast32Bits) {
    constexpr Size stride = Size{1} << 30;
    Pages pages((3 * stride + 3) * sizeof(double));
    Array scores(4, 3);
    expect_b(fit(b_in(pages, stride), on_route(), output(scores)));
    EXPECT_TRUE(near(scores.values(), b_scores(), 1e-13));
}

TEST_P(KnownAnswers, NeitherTheInputNorASharedModelIsWrittenTo) {
    Pages pages(12 * sizeof(double));
    const View x = b_in(pages, 3);
    ASSERT_TRUE(pages.make_read_only());
    const Model model = fit(x, on_route());
    const Bytes before = saved(model.get());
    const auto transform_often = [&] {
        for (int i = 0; i < 1000; ++i) {
            Array scores(4, 3);
            ASSERT_EQ(prinax_transform(model.get(), x, output(scores), 0, PRINAX_WHITEN_NO, 0),
                      PRINAX_OK);
            ASSERT_TRUE(near(scores.values(), b_scores(), 1e-13));
        }
    };
    std::thread other(transform_often);
    transform_often();
    other.join();
    EXPECT_EQ(saved(model.get()), before);
}

// Roman Cheplyaka, "Explained variance in PCA": R's prcomp, printed to about seven digits.
TEST_P(KnownAnswers, CheplyakasExampleIsReproduced) {
    const Matrix x{{-0.42298398, 1.7352837, 0.4119150},
                   {-1.54987816, -0.2647112, -0.6524724},
                   {-0.06442932, 2.0994707, 0.7603068},
                   {0.27088135, 0.8633512, 0.1551048}};
    Array scores(4, 3);
    const Model model = fit(input(Array(x)), on_route(), output(scores));
    EXPECT_TRUE(near(row_of(prinax_model_column_variances(model.get()), 3),
                     {{0.6261715, 1.1068959, 0.3612204}}, 2e-7));
    EXPECT_TRUE(near(variances(model), {{1.847906652, 0.244501735, 0.001879334}}, 2e-7));
    EXPECT_TRUE(near(ratios(model), {{0.8823556734, 0.1167469648, 0.0008973618}}, 2e-7));
    // R's first axis points the other way.
    EXPECT_TRUE(near(times(leading_columns(scores.values(), 1), -1),
                     {{-0.5876362}, {1.9378229}, {-1.1907211}, {-0.1594657}}, 2e-7));
}

TEST(Routes, TheShapeAndTheConditionChooseTheRouteAndItsPasses) {
    Random random(1);
    const auto taken = [](const Matrix& x, const Settings& settings = {}) {
        const Model model = fit(x, settings);
        return std::pair(prinax_model_route(model.get()), prinax_model_passes(model.get()));
    };
    const Matrix tall = ordinary_data(900, 12);
    const Matrix steep = with_spectrum(900, 12, geometric(12, 1e10), random);
    EXPECT_EQ(taken(tall).first, PRINAX_ROUTE_COVARIANCE);
    EXPECT_EQ(taken(ordinary_data(12, 900)).first, PRINAX_ROUTE_GRAM);
    EXPECT_EQ(taken(steep).first, PRINAX_ROUTE_SVD);
    EXPECT_EQ(taken(steep).second, 2);
    EXPECT_EQ(taken(steep, {.components = 2}).second, 1);
    EXPECT_EQ(taken(with_means(tall, 1e9)).second, 1);
    EXPECT_EQ(taken(with_constant_column(tall, 3, 0.1)).second, 1);
}

TEST(Routes, TrainingScoresCostTheGramRouteNoPass) {
    const Array x(ordinary_data(12, 900));
    Array scores(12, 12);
    EXPECT_EQ(prinax_model_passes(fit(input(x), {}, output(scores)).get()),
              prinax_model_passes(fit(input(x)).get()));
}

} // namespace
} // namespace tests
