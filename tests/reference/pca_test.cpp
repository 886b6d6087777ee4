// The oracle against closed forms, and the checker against models that it must refuse.
#include <cmath>

#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

Matrix as_row(const Vector& values) {
    return tabulate(1, std::ssize(values), [&](Size, Size j) { return values[j]; });
}

TEST(Reference, FindsTheKnownComponentsOfBUnderAHugeMean) {
    const reference::Pca pca = reference::pca(with_means(b_stacked(), 6 * 0x1p55L));
    EXPECT_TRUE(near(as_row(pca.singular_values), {{42, 28, 14}}, 1e-16));
    EXPECT_TRUE(near(as_row(pca.variances), {{588, 784 / 3.0L, 196 / 3.0L}}, 1e-15));
    const Matrix cosines = inner_products(pca.axes, b_axes());
    for (Size j = 0; j < 3; ++j) EXPECT_LT(std::abs(std::abs(cosines(j, j)) - 1), 1e-18);
}

TEST(Reference, RecoversEveryPlantedSpectrumFarBelowTheContractsResolution) {
    Random random(1);
    for (const auto& [name, values] : catalogue_of_spectra(12))
        for (const Size columns : {12, 40}) {
            const Matrix x = times(with_spectrum(25, columns, values, random), 0.2L);
            for (const bool axes : {true, false}) {
                const Vector found = reference::pca(x, {.axes = axes}).singular_values;
                Vector expected = values;
                expected.resize(found.size());
                EXPECT_TRUE(near(as_row(found), as_row(expected), 1e-17)) << name;
            }
        }
}

TEST(Reference, FindsPlantedValuesAtALargeOrder) {
    Random random(2);
    for (auto [name, values] : catalogue_of_spectra(150)) {
        const Matrix x = times(with_spectrum_by_rotations(225, 150, values, random), 1 / 15.0L);
        values.resize(150);
        const Vector found = reference::pca(x, {.axes = false}).singular_values;
        EXPECT_TRUE(near(as_row(found), as_row(values), 1e-17)) << name;
    }
}

TEST(Reference, WeightsAreRepeatsAndWhatIsLeftOutCountsForNothing) {
    const Matrix b = b_stacked();
    const reference::Pca plain = reference::pca(rows_of(b, std::vector<Size>{0, 1, 1, 2, 3, 3, 3}));
    Matrix x = with_constant_column(leading_columns(b_stacked(2), 5), 3, NAN);
    x(0, 4) = x(4, 0) = x(5, 1) = x(6, 2) = NAN;
    const reference::Pca weighted = reference::pca(
        x,
        {.row_weights = {1, 2, 1, 3, 1, 5, 0, 0}, .column_weights = {2, 2, 2, 1, 0}, .drop = true});
    EXPECT_TRUE(near(as_row(weighted.variances), times(as_row(plain.variances), 4), 1e-14));
    EXPECT_EQ(weighted.rows, (std::vector<Size>{0, 1, 2, 3}));
    EXPECT_EQ(weighted.dropped_rows, 2);
}

TEST(Checker, RefusesTheModelOfSlightlyDifferentData) {
    const Matrix x = ordinary_data(30, 5);
    const Oracle oracle(x, Type::float64);
    EXPECT_TRUE(oracle.accepts(fit(x).get(), {}));
    EXPECT_FALSE(oracle.accepts(fit(times(x, 1 + 1e-8)).get(), {}));
    EXPECT_FALSE(oracle.accepts(fit(with_means(x, 1e-7)).get(), {}));
    EXPECT_FALSE(oracle.accepts(fit(x, {.components = 2}).get(), {}));
}

TEST(Checker, RefusesWrongAxesWithTheRightValues) {
    const Matrix mirrored = b_stacked() * Matrix{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    EXPECT_FALSE(Oracle(b_stacked(), Type::float64).accepts(fit(mirrored).get(), {}));
}

TEST(Checker, RefusesOneWrongScore) {
    const Oracle oracle(b_stacked(), Type::float64);
    for (const prinax_route route : all_routes) {
        Array scores(4, 3);
        const Model model = fit(input(Array(b_stacked())), {.route = route}, output(scores));
        EXPECT_TRUE(oracle.accepts(model.get(), {}, &scores));
        scores.set(2, 1, 14 + 1e-7);
        EXPECT_FALSE(oracle.accepts(model.get(), {}, &scores));
    }
}

} // namespace
} // namespace tests
