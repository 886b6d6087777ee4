// Fits that leave out the rows with gaps.
#include <cmath>

#include "support/data.hpp"
#include "support/reader.hpp"
#include "support/sources.hpp"
#include "support/sparse.hpp"

namespace tests {
namespace {

constexpr std::array<std::array<Size, 2>, 4> shapes{{{23, 3}, {310, 11}, {13, 70}, {3000, 5}}};
constexpr double netcdf_fill = 9.97e36;
const Settings dropping{.missing = PRINAX_MISSING_DROP};

// Column 1 has no values, and the first row and every fourth after it have one more gap.
Matrix with_gaps(const Matrix& full, Real gap) {
    Matrix x = with_constant_column(full, 1, gap);
    for (Size i = 0; i < x.rows(); i += 4) x(i, 2 + i % (x.columns() - 2)) = gap;
    return x;
}

TEST(Contract, HoldsForTheRowsThatAreNotDropped) {
    for (const auto& [n, p] : shapes)
        for (const Type type : all_types) {
            const Matrix full = with_means(ordinary_data(n, p), 1e3);
            expect_contract_from_all(type, with_gaps(full, NAN), dropping);
            Matrix mixed = with_gaps(full, netcdf_fill);
            mixed(5, 0) = mixed(6, 1) = NAN;
            expect_contract_from_all(
                type, mixed,
                {.scale = true, .missing = PRINAX_MISSING_DROP, .fill_value = netcdf_fill});
        }
}

TEST(Contract, HoldsWhenANarrowTypeHasAFillValue) {
    for (const Type type : narrow_types)
        for (const auto& [n, p] : {shapes[1], shapes[2]}) {
            const double fill = type == Type::float16 || type == Type::bfloat16 ? -9999 : 77;
            expect_contract_from_all(type, with_gaps(filling(type, ordinary_data(n, p)), fill),
                                     {.missing = PRINAX_MISSING_DROP, .fill_value = fill});
        }
}

TEST(Contract, GapsInWhatIsLeftOutAnywayDropNothing) {
    Random random(1);
    for (const auto& [n, p] : shapes) {
        Settings settings{.row_weights = real_weights(n, 1, random),
                          .column_weights = real_weights(p, 1, random),
                          .missing = PRINAX_MISSING_DROP};
        settings.row_weights[3] = settings.row_weights[4] = settings.column_weights[0] = 0;
        Matrix x = with_gaps(ordinary_data(n, p), NAN);
        x(2, 0) = NAN;
        x(3, 1) = 1; // the column still has no value that counts
        expect_contract_from_all(Type::float64, x, settings);
    }
}

TEST(Drop, CountsTheRowsAndGivesTheEmptyColumnBackAsMissing) {
    Matrix x = with_constant_column(leading_columns(b_stacked(2), 4), 3, -99);
    for (Size i = 4; i < 8; ++i) x(i, i % 3) = -99;
    const Model model = fit(x, {.missing = PRINAX_MISSING_DROP, .fill_value = -99});
    EXPECT_EQ(prinax_model_rows(model.get()), 4);
    EXPECT_EQ(prinax_model_dropped_rows(model.get()), 4);
    EXPECT_TRUE(near(row_of(prinax_model_singular_values(model.get()), 3), {{42, 28, 14}}, 1e-13));
    Array back(4, 4);
    require_ok(
        prinax_inverse_transform(model.get(), input(Array(b_scores())), output(back), 0, 0, 0));
    EXPECT_TRUE(near(back.values(), row_range(x, 0, 4), 1e-13));
}

TEST(Drop, ScoresTheDroppedRowsAsATransformDoes) {
    for (const auto& [n, p] : shapes) {
        const Array x(with_gaps(ordinary_data(n, p), NAN));
        Array scores(n, 1);
        const Model model =
            fit(input(x), {.components = 1, .missing = PRINAX_MISSING_DROP}, output(scores));
        EXPECT_TRUE(near(scores.values(), transform(model.get(), x).values(), 1e-9));
    }
}

TEST(Drop, CountsInTheCovariance) {
    const Matrix x = with_gaps(ordinary_data(50, 6), NAN);
    const Oracle oracle(x, Type::float64, dropping);
    EXPECT_TRUE(oracle.accepts_covariance(input(Array(x)), dropping));
    EXPECT_TRUE(oracle.accepts_covariance(Reader(Array(x), 1).view(), dropping));
}

TEST(Drop, AFillValueThatAnIntegerCannotHoldMarksNothing) {
    const Array x(Matrix{{0, 255}, {255, 0}, {0, 0}, {157, 1}}, Type::uint8);
    for (const double fill : {-99.0, -1.0, 256.0, netcdf_fill})
        EXPECT_EQ(prinax_model_rows(
                      fit(input(x), {.missing = PRINAX_MISSING_DROP, .fill_value = fill}).get()),
                  4)
            << fill;
}

TEST(Drop, InfIsStillAnError) {
    Matrix x = with_gaps(ordinary_data(30, 5), NAN);
    x(7, 3) = INFINITY;
    EXPECT_TRUE(bad_data(try_fit(input(Array(x)), dropping), {"Inf", "row 7, column 3"}));
}

TEST(Drop, LeavingTooFewRowsOrNoColumnIsAnError) {
    Matrix x = b_stacked();
    for (Size i = 0; i < 4; ++i) {
        x(i, i % 3) = NAN;
        if (i < 2) continue;
        EXPECT_NE(try_fit(input(Array(x)), dropping), PRINAX_OK);
        EXPECT_NE(std::string(prinax_last_error()).find("gap"), std::string::npos)
            << prinax_last_error();
    }
    EXPECT_NE(try_fit(input(Array(Matrix(4, 3, NAN))), dropping), PRINAX_OK);
}

TEST(Gaps, AreAnErrorByDefaultThatNamesTheOtherRules) {
    for (const Real gap : {Real{NAN}, Real{netcdf_fill}}) {
        Matrix x = b_stacked(100);
        x(201, 2) = gap;
        for (const Type type : all_types)
            EXPECT_TRUE(bad_data(try_fit(input(Array(x, type)), {.fill_value = netcdf_fill}),
                                 {"row 201, column 2", "drop", "impute"}));
    }
}

TEST(Gaps, HaveNoRuleInSparseData) {
    Matrix x = b_stacked();
    x(1, 1) = NAN;
    EXPECT_TRUE(bad_argument(try_fit(Sparse(x).view(), dropping), {"sparse"}));
}

} // namespace
} // namespace tests
