#include <cmath>

#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

Matrix covariance(const Array& x, const Settings& settings) {
    Array out(x.columns(), x.columns(), x.type());
    require_ok(prinax_covariance(input(x), make_options(settings).get(), output(out)));
    return out.values();
}

void expect_covariance(const Matrix& x, Type type, const Settings& settings, Layout layout) {
    EXPECT_TRUE(Oracle(x, type, settings)
                    .accepts_covariance(input(Array(x, type, layout)), settings, layout));
}

TEST(Covariance, OfBIsRebuiltFromItsAxes) {
    const Matrix squares{{1764, 0, 0}, {0, 784, 0}, {0, 0, 196}};
    EXPECT_TRUE(near(covariance(Array(b_stacked()), {}),
                     times(b_axes() * squares * transposed(b_axes()), 1 / 3.0L), 1e-12));
}

TEST(Covariance, IsAccurateAndSymmetricWithEveryOption) {
    Random random(1);
    Size turn = 0;
    for (const auto& [n, p] : {std::pair(2, 1), {900, 5}, {9, 70}, {110, 100}})
        for (const Type type : all_types) {
            const Matrix x = with_column_sizes(with_means(random.normal(n, p), 1e5), 6, random);
            const std::vector<double> vector(p, 2.5);
            for (const Settings& settings : {Settings{},
                                             {.scale = true, .ddof = 0},
                                             {.center = false, .threads = 3},
                                             {.center_vector = vector, .scale_vector = vector}})
                expect_covariance(x, type, settings, layout_number(turn++));
        }
}

TEST(Covariance, IsAccurateWithAnOutlierFirstOrADrift) {
    const Matrix x = ordinary_data(3000, 4);
    for (const Type type : all_types) {
        expect_covariance(with_outlier(x, 0, 1e6), type, {}, Layout::c);
        expect_covariance(with_drift(x, 1e5), type, {}, Layout::c);
    }
}

TEST(Covariance, CorrelationsStayWithinOneAndAConstantColumnHasNone) {
    Random random(2);
    for (const Type type : all_types) {
        const Matrix x = with_constant_column(random.normal(50, 1) * random.normal(1, 12), 4, 0.1);
        const Matrix correlation = covariance(Array(x, type), {.scale = true});
        EXPECT_TRUE(near(correlation, Matrix(12, 12), 1));
        for (Size j = 0; j < 12; ++j) {
            EXPECT_EQ(correlation(j, j), j == 4 ? 0 : 1);
            EXPECT_EQ(correlation(4, j), 0);
        }
    }
}

TEST(Covariance, IgnoresTheOptionsThatOnlyAFitReads) {
    const Array b(b_stacked());
    EXPECT_TRUE(near(covariance(b, {.components = 9, .whiten = true, .names = {"only one"}}),
                     covariance(b, {}), 0));
}

} // namespace
} // namespace tests
