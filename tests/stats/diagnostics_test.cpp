#include <algorithm>
#include <cmath>

#include "stats/exact_rows.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

Matrix shares(const Model& model, const Matrix& x, prinax_share share, Size components) {
    Array out(x.rows(), share <= PRINAX_SHARE_Q ? x.columns() : components, Type::float64,
              Layout::fortran_section);
    require_ok(
        prinax_contributions(model.get(), input(Array(x)), share, output(out), components, 0));
    return out.values();
}

Matrix squared(const Matrix& x) {
    return tabulate(x.rows(), x.columns(), [&](Size i, Size j) { return x(i, j) * x(i, j); });
}

Matrix row_sums(const Matrix& x) { return x * Matrix(x.columns(), 1, 1); }

Real largest(const Matrix& column) { return std::ranges::max(column.column(0)); }

Matrix by_component(decltype(prinax_model_data_axes) call, const Model& model) {
    Array out(prinax_model_components(model.get()), prinax_model_columns(model.get()));
    require_ok(call(model.get(), output(out)));
    return out.values();
}

TEST(Diagnostics, BHasItsKnownTSquaredAndQ) {
    for (const bool whiten : {false, true}) {
        const Model model = fit(b_stacked(), {.components = 2, .whiten = whiten});
        const Diagnosis found = diagnose(model, Array(b_stacked()), 2);
        EXPECT_TRUE(near(found.t2, Matrix(4, 1, 1.5), 1e-14));
        EXPECT_TRUE(near(found.q, Matrix(4, 1, 49), 1e-12));
        EXPECT_NEAR(std::abs(found.scores(0, 0)), whiten ? std::sqrt(0.75) : 21, 1e-13);
    }
}

TEST(Diagnostics, EveryShapeTypeAndLayoutGivesTheExactDistances) {
    Random random(1);
    Size turn = 0;
    for (const auto& [p, c] : {std::array{2, 1}, {9, 9}, {37, 10}, {150, 20}, {1100, 3}})
        for (const Type type : all_types) {
            const Model model = fit(input(Array(with_means(random.normal(30, p), 3), type)),
                                    {.components = std::min(p, c + 2), .scale = true});
            for (const Size rows : {1, 3, 4, 53}) {
                const Array x(with_means(random.normal(rows, p), 3), type, layout_number(turn++));
                const ExactRows exact = exact_rows(model.get(), x.values(), c);
                const Diagnosis found = diagnose(model, x, c, 3);
                const Real error = 200 * unit_roundoff(type);
                SCOPED_TRACE(testing::Message() << rows << " x " << p << " in " << type);
                EXPECT_TRUE(near(found.scores, exact.scores, error * std::sqrt(p)));
                EXPECT_TRUE(near(found.t2, exact.t2, error * (1 + largest(exact.t2))));
                EXPECT_TRUE(near(found.q, exact.q, error * (1 + largest(exact.q))));
            }
        }
}

TEST(Diagnostics, RowsTooLongToStayPackedAndRowsSharedByThreadsGiveTheSameQ) {
    Random random(2);
    const Matrix rows = random.normal(3, 7000);
    const Model model = fit(rows, {.components = 1});
    const Real q = exact_rows(model.get(), rows, 1).q(0, 0);
    const Array first(tabulate(1, 7000, [&](Size, Size j) { return rows(0, j); }), Type::float64,
                      Layout::fortran_section);
    View copies = input(first);
    copies.rows = 200;
    copies.row_stride = 0;
    for (const int threads : {1, 3}) {
        Array out(200, 1);
        require_ok(prinax_diagnose(model.get(), copies, nullptr, nullptr, output(out), 0, threads));
        EXPECT_TRUE(near(out.values(), Matrix(200, 1, q), 1e-13 * q));
    }
}

TEST(Diagnostics, QKeepsItsDigitsFarBelowTheSignal) {
    Random random(3);
    const Matrix x = with_spectrum(40, 6, {1, 0.5, 1e-9, 1e-9}, random);
    const Model model = fit(x, {.components = 2});
    const Array stored(x);
    EXPECT_TRUE(
        near(diagnose(model, stored, 2).q, exact_rows(model.get(), stored.values(), 2).q, 1e-23));
}

TEST(Diagnostics, NullComponentsAddNothingToTSquared) {
    const Matrix x = with_collinear_column(ordinary_data(30, 4), 3);
    const Model model = fit(x);
    const Array off_the_plane(ordinary_data(10, 4, 2));
    EXPECT_TRUE(near(diagnose(model, off_the_plane, 4).t2,
                     exact_rows(model.get(), off_the_plane.values(), 3).t2, 1e-9));
}

TEST(Diagnostics, ABadElementIsNamedWhicheverOutputIsWanted) {
    const Model model = fit(b_stacked());
    for (const Size copies : {1, 20})
        for (const Size components : {2, 3}) {
            Array x(b_stacked(copies)), out(x.rows(), 1);
            x.set(2, 1, INFINITY);
            EXPECT_TRUE(bad_data(prinax_diagnose(model.get(), input(x), nullptr, nullptr,
                                                 output(out), components, 0),
                                 {"Inf at row 2, column 1"}));
            x.set(2, 1, NAN);
            EXPECT_TRUE(bad_data(prinax_diagnose(model.get(), input(x), nullptr, output(out),
                                                 nullptr, components, 0),
                                 {"NaN at row 2, column 1", "drop", "impute"}));
        }
    Array q(4, 1, Type::float32);
    const Array huge(times(b_stacked(), 1e30), Type::float32);
    EXPECT_TRUE(
        bad_data(prinax_diagnose(model.get(), input(huge), nullptr, nullptr, output(q), 1, 0),
                 {"overflows float32"}));
    EXPECT_TRUE(bad_argument(prinax_contributions(model.get(), input(huge), 5, output(q), 1, 0),
                             {"share is 5"}));
}

TEST(Contributions, ThoseOfTheColumnsAreSquaresThatSumToTheStatistic) {
    const Model model =
        fit(ordinary_data(50, 7),
            {.components = 4, .scale = true, .column_weights = {1, 2, 0, 1, 3, 1, 1}});
    const Matrix x = ordinary_data(30, 7, 2);
    const ExactRows exact = exact_rows(model.get(), x, 3);
    const Matrix whitened = tabulate(30, 3, [&](Size i, Size c) {
        return exact.scores(i, c) / std::sqrt(prinax_model_variances(model.get())[c]);
    });
    const Matrix t2 = shares(model, x, PRINAX_SHARE_T2, 3);
    EXPECT_TRUE(
        near(t2, squared(whitened * transposed(leading_columns(axes_of(model.get()), 3))), 1e-11));
    EXPECT_TRUE(near(row_sums(t2), exact.t2, 1e-11));
    EXPECT_TRUE(near(shares(model, x, PRINAX_SHARE_Q, 3), squared(exact.residuals), 1e-11));
}

TEST(Contributions, BHasItsKnownSquaredCosinesAndRowSharesAtAnyMagnitude) {
    for (const Real size : {1.0, 1e-200}) {
        const Matrix x = times(b_stacked(), size);
        const Model model = fit(x);
        EXPECT_TRUE(near(shares(model, x, PRINAX_SHARE_COS2, 2),
                         Matrix(4, 1, 1) * Matrix{{9.0L / 14, 4.0L / 14}}, 1e-14));
        EXPECT_TRUE(near(shares(model, x, PRINAX_SHARE_ROWS, 3), Matrix(4, 3, 0.25), 1e-14));
    }
    EXPECT_TRUE(
        near(shares(fit(b_stacked()), Matrix(1, 3), PRINAX_SHARE_COS2, 3), Matrix(1, 3), 0));
}

TEST(Loadings, CorrelationsAreThoseOfTheScoresWithTheColumns) {
    const Matrix x = with_constant_column(ordinary_data(40, 5), 1, 7);
    const Matrix centred = reference::pca(x).standardised;
    for (const bool scale : {false, true}) {
        const Model model =
            fit(x, {.components = 3, .scale = scale, .column_weights = {2, 1, 1, 0, 5}});
        const Matrix scores = transform(model.get(), Array(x)).values();
        EXPECT_TRUE(near(by_component(prinax_model_correlations, model),
                         tabulate(3, 5,
                                  [&](Size c, Size j) {
                                      if (j == 1 || j == 3) return 0.0L;
                                      return reference::dot(scores.column(c), centred.column(j)) /
                                             reference::norm(scores.column(c)) /
                                             reference::norm(centred.column(j));
                                  }),
                         1e-12));
    }
}

TEST(Loadings, DataAxesUndoTheScalesAndWeights) {
    const Model model =
        fit(ordinary_data(20, 3), {.scale_vector = {2, 3, 5}, .column_weights = {4, 0, 0.5}});
    EXPECT_TRUE(near(by_component(prinax_model_data_axes, model),
                     transposed(axes_of(model.get())) * Matrix{{0.5, 0, 0}, {0, 0, 0}, {0, 0, 10}},
                     1e-14));
}

TEST(Loadings, TheAffineMapOfShiftedBIsItsAxesAndTheShiftsScore) {
    // The shift (4, 6, 12) is 14 times the first axis. The last column is masked.
    const Matrix b = b_stacked(), shift{{4, 6, 12}};
    const Matrix x = tabulate(4, 4, [&](Size i, Size j) {
        return j < 3 ? b(i, j) + shift(0, j) : static_cast<Real>(NAN);
    });
    const Model model = fit(x, {.scale_vector = {7, 7, 7, 1},
                                .ddof = 0,
                                .whiten = true,
                                .column_weights = {49, 49, 49, 0}});
    Array matrix(2, 4);
    double offsets[2];
    require_ok(prinax_model_as_affine(model.get(), output(matrix), offsets, 2, PRINAX_WHITEN_NO));
    const Matrix plain{{2, 3, 6, 0}, {-3, 6, -2, 0}};
    EXPECT_TRUE(near(matrix.values(), plain, 1e-13));
    EXPECT_TRUE(near(row_of(offsets, 2), {{-98, 0}}, 1e-12));

    require_ok(prinax_model_as_affine(model.get(), output(matrix), offsets, 2, 0));
    EXPECT_TRUE(near(matrix.values(), Matrix{{1 / 147.0L, 0}, {0, 1 / 98.0L}} * plain, 1e-15));
    EXPECT_TRUE(near(row_of(offsets, 2), {{-2 / 3.0L, 0}}, 1e-14));

    EXPECT_TRUE(bad_argument(prinax_model_as_affine(model.get(), output(matrix), offsets, 0, 0),
                             {"matrix", "3 x 4"}));
    EXPECT_TRUE(bad_argument(prinax_model_as_affine(model.get(), output(matrix), nullptr, 2, 0),
                             {"offsets"}));
}

TEST(Loadings, NorthsErrorIsTheVarianceTimesTheRootOfTwoOverTheSamples) {
    const Model model = fit(b_stacked(2), {.ddof = 0});
    double errors[3];
    require_ok(prinax_model_variance_errors(model.get(), 0, errors));
    EXPECT_TRUE(near(row_of(errors, 3), {{220.5, 98, 24.5}}, 1e-12));
    require_ok(prinax_model_variance_errors(model.get(), 2, errors));
    EXPECT_TRUE(near(row_of(errors, 3), {{441, 196, 49}}, 1e-12));
    EXPECT_TRUE(
        bad_argument(prinax_model_variance_errors(model.get(), -1, errors), {"samples is -1"}));
}

} // namespace
} // namespace tests
