// What the routes spend on data that a measured check can pass, and that it catches those it
// cannot.
#include "support/contract.hpp"
#include "support/data.hpp"
#include "support/stream.hpp"

namespace tests {
namespace {

// Variances that fall as 1 / j^2, to 2e-5 of the largest: too far for the worst case of float32.
Matrix falling(Size rows, Size columns) {
    Random random(5);
    Vector values(std::min(rows, columns));
    for (Size j = 0; j < std::ssize(values); ++j) values[j] = 1 / Real(j + 1);
    return with_means(with_spectrum_by_rotations(rows, columns, values, random), 0.1L);
}

void expect_passes(const Oracle& oracle, const Settings& settings, prinax_route route, int passes) {
    const bool tall = oracle.data().rows() >= oracle.data().columns();
    const Array x(oracle.data(), oracle.type(), tall ? Layout::c : Layout::fortran);
    const Model model = fit(input(x), settings);
    EXPECT_TRUE(oracle.accepts(model.get(), settings));
    EXPECT_EQ(prinax_model_route(model.get()), route);
    EXPECT_EQ(prinax_model_passes(model.get()), passes);
}

TEST(Routes, Float32SumsAreKeptWhenOneMorePassShowsThemAccurate) {
    expect_passes(Oracle(falling(3000, 230), Type::float32), {.components = 60},
                  PRINAX_ROUTE_COVARIANCE, 2);
    expect_passes(Oracle(falling(230, 3000), Type::float32), {.components = 40}, PRINAX_ROUTE_GRAM,
                  3);
}

// As in image patches: three components hold most of the variance, and the least has 1e-6 of it.
TEST(Routes, Float32SumsAreKeptUnderAFewHugeComponents) {
    constexpr Size order = 260, length = 2500;
    Vector values = geometric(order, 20);
    for (Size j = 0; j < 3; ++j) values[j] = 50 / Real(j + 1);
    Random random(8);
    const auto data = [&](Size rows, Size columns) {
        return Oracle(with_spectrum_by_rotations(rows, columns, values, random), Type::float32);
    };
    expect_passes(data(length, order), {}, PRINAX_ROUTE_COVARIANCE, 2);
    expect_passes(data(order, length), {}, PRINAX_ROUTE_GRAM, 3);
}

// The last values are too small for the float32 sums, and the first is large enough to leak into
// their vectors.
TEST(Routes, Float32SumsAreKeptWhenOnlyTheLastValuesNeedRefining) {
    constexpr Size order = 260, length = 2500, small = 30;
    Vector values = geometric(order, 4);
    values[0] = 3;
    for (Size j = order - small; j < order; ++j) values[j] *= 0.02L;
    Random random(9);
    for (const bool tall : {true, false}) {
        const Oracle oracle(with_spectrum_by_rotations(tall ? length : order, tall ? order : length,
                                                       values, random),
                            Type::float32);
        const Model model = fit(input(Array(oracle.data(), Type::float32)), {});
        EXPECT_TRUE(oracle.accepts(model.get(), {}));
        EXPECT_EQ(prinax_model_route(model.get()), PRINAX_ROUTE_SVD);
    }
}

// Their values need float64 sums, but their vectors do not. A few are far smaller than the rest.
TEST(Routes, NearlySquareFloat32DataAreSummedOnce) {
    constexpr Size order = 260;
    Vector values = geometric(order, 20);
    for (Size j = 1; j <= 6; ++j) values[order - j] *= 5e-4L * Real(j * j);
    Random random(10);
    const auto data = [&](Size rows, Size columns) {
        return Oracle(with_spectrum_by_rotations(rows, columns, values, random), Type::float32);
    };
    expect_passes(data(order + 2, order), {}, PRINAX_ROUTE_COVARIANCE, 1);
    expect_passes(data(order + 1, order + 2), {}, PRINAX_ROUTE_GRAM, 2);
}

TEST(Routes, WideDataTakeTwoPassesScaledOrNot) {
    for (const bool scale : {false, true})
        expect_passes(Oracle(ordinary_data(12, 400), Type::float64, {.scale = scale}),
                      {.scale = scale}, PRINAX_ROUTE_GRAM, 2);
}

TEST(Routes, AStreamOfConstantColumnsReportsOnePass) {
    const Array x(tabulate(elements_held_back, 2, [](Size, Size j) { return Real(j); }));
    const Model model =
        solve(streamed(x, x.rows()), {.components = 1, .route = PRINAX_ROUTE_KRYLOV});
    EXPECT_EQ(prinax_model_rank(model.get()), 0);
    EXPECT_EQ(prinax_model_passes(model.get()), 1);
}

TEST(Routes, ASumOfSharesIsAConstantColumnUnderScaling) {
    Random random(3);
    Matrix x(150, 5);
    for (Size i = 0; i < x.rows(); ++i) {
        const std::vector<double> parts = real_weights(4, 0.5, random);
        const double whole = parts[0] + parts[1] + parts[2] + parts[3];
        double total = 0;
        for (Size j = 0; j < 4; ++j) total += static_cast<double>(x(i, j) = parts[j] / whole);
        x(i, 4) = total;
    }
    ASSERT_LT(std::ranges::count(x.column(4), 1), x.rows());

    const Settings settings{.components = 2, .scale = true, .whiten = true};
    const Model model = fit(x, settings);
    const reference::Pca shares = Oracle(leading_columns(x, 4), Type::float64, settings).exact();
    EXPECT_EQ(prinax_model_rank(model.get()), 2);
    EXPECT_TRUE(prinax_model_constant_columns(model.get())[4]);
    EXPECT_TRUE(near(row_of(prinax_model_ratios(model.get()), 2),
                     {{shares.variances[0] / 4, shares.variances[1] / 4}}, 1e-12));
}

} // namespace
} // namespace tests
