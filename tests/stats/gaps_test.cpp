#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "stats/exact_rows.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

constexpr double netcdf_fill = 9.97e36;

Matrix projected(const Model& model, const Array& x) {
    Array out(x.rows(), x.columns(), result_type(x.type()), Layout::c_section);
    require_ok(prinax_project(model.get(), input(x), output(out), 0, 0));
    EXPECT_TRUE(out.gaps_untouched());
    return out.values();
}

prinax_status try_transform(const Model& model, const Array& x) {
    Array scores(x.rows(), prinax_model_components(model.get()));
    return prinax_transform(model.get(), input(x), output(scores), 0, PRINAX_WHITEN_NO, 0);
}

std::int32_t lend_block(void* context, Size row, Size column, prinax_view* block) {
    const Array& x = *static_cast<const Array*>(context);
    const View whole = input(x);
    prinax_view_dense(
        block,
        static_cast<const double*>(whole.data) + row * x.row_stride() + column * x.column_stride(),
        PRINAX_FLOAT64, block->rows, block->columns, x.row_stride(), x.column_stride());
    return 0;
}

View reader_of(Array& x, prinax_order order = PRINAX_ROW_MAJOR) {
    View view;
    prinax_view_reader(&view, lend_block, &x, PRINAX_FLOAT64, x.rows(), x.columns(), order);
    return view;
}

TEST(Masks, AMaskedColumnIsNeverReadAndComesBackAsTheFillValue) {
    const Matrix x = ordinary_data(40, 5);
    for (const Type type : all_types)
        for (const double fill : {double{NAN}, -999.0}) {
            const Model model =
                fit(input(Array(x, type)),
                    {.components = 4, .column_weights = {1, 0, 2, 1, 3}, .fill_value = fill});
            const Real error = 100 * unit_roundoff(type);
            for (const Real land : {Real{NAN}, Real{INFINITY}, -999.0L}) {
                const Array rows(with_constant_column(x, 1, land), type);
                Array scores = transform(model.get(), rows), back(40, 5, type, Layout::fortran);
                EXPECT_TRUE(
                    near(scores.values(), exact_rows(model.get(), rows.values(), 4).scores, error));
                EXPECT_TRUE(near(diagnose(model, rows, 4).q, Matrix(40, 1), 0));
                require_ok(prinax_inverse_transform(model.get(), input(scores), output(back), 0,
                                                    PRINAX_WHITEN_NO, 0));
                for (const Matrix& rebuilt : {back.values(), projected(model, rows)})
                    EXPECT_TRUE(near(with_fill(rebuilt, 77),
                                     with_constant_column(x, 1, std::isnan(fill) ? 77 : fill),
                                     error));
            }
        }
}

TEST(Gaps, ARowIsScoredByLeastSquaresOnWhatItHas) {
    Size turn = 0;
    for (const auto& [p, c] : {std::array{3, 1}, {8, 3}, {8, 8}, {24, 11}})
        for (const double share : {0.05, 0.4, 0.8}) {
            std::vector<double> weights(p, 2);
            weights[1] = p > c ? 0 : 3;
            const Model model = fit(ordinary_data(50, p), {.components = c,
                                                           .scale = true,
                                                           .column_weights = weights,
                                                           .missing = PRINAX_MISSING_DROP,
                                                           .fill_value = netcdf_fill});
            const Matrix x = rounded(with_gaps(ordinary_data(20, p, 2), share), Type::float64);
            const ExactRows exact = exact_rows(model.get(), x, c);
            const Array rows(turn % 2 == 0 ? x : with_fill(x, netcdf_fill), Type::float64,
                             layout_number(turn));
            SCOPED_TRACE(testing::Message() << "case " << turn++);
            // The normal equations square the condition of a row that has barely enough values.
            const Real size = std::ranges::max(exact.t2.column(0)),
                       error = 1e-12 * (100 + size * std::sqrt(size));
            EXPECT_TRUE(near(transform(model.get(), rows).values(), exact.scores, error));
            const Diagnosis found = diagnose(model, rows, c);
            EXPECT_TRUE(near(found.scores, exact.scores, error));
            EXPECT_TRUE(near(found.q, exact.q, error));
        }
}

TEST(Gaps, ARowWithNoValuesScoresAsTheCentre) {
    const Model model =
        fit(with_means(b_stacked(), 5), {.components = 2, .missing = PRINAX_MISSING_DROP});
    const Array empty(Matrix(1, 3, NAN));
    EXPECT_TRUE(near(transform(model.get(), empty).values(), Matrix(1, 2), 0));
    EXPECT_TRUE(near(projected(model, empty), row_of(prinax_model_means(model.get()), 3), 1e-14));
}

TEST(Gaps, ProjectionRestoresAGapThatTheOtherColumnsDetermine) {
    const Matrix x = with_collinear_column(ordinary_data(30, 4), 3);
    const Model with_null_axis = fit(x, {.missing = PRINAX_MISSING_DROP});
    EXPECT_TRUE(near(projected(with_null_axis, Array(with_constant_column(x, 1, NAN))), x, 1e-11));
}

TEST(Gaps, TheFillValueIsComparedInTheRowsOwnType) {
    const Matrix x = with_gaps(times(b_stacked(5), 2), 0.2);
    for (const auto& [type, fill] : {std::pair(Type::float32, netcdf_fill),
                                     {Type::bfloat16, netcdf_fill},
                                     {Type::int16, -32767}}) {
        const Model model =
            fit(input(Array(b_stacked(), type)),
                {.components = 1, .missing = PRINAX_MISSING_IMPUTE, .fill_value = fill});
        EXPECT_TRUE(near(transform(model.get(), Array(with_fill(x, fill), type)).values(),
                         exact_rows(model.get(), x, 1).scores, 1e-4));
    }
}

TEST(Gaps, OneGapAmongManyRowsIsFoundInEveryLayoutAndFromAReader) {
    const Model model =
        fit(b_stacked(), {.components = 2, .missing = PRINAX_MISSING_DROP, .fill_value = -1});
    const Real gap_score = exact_rows(model.get(), {{NAN, -19, -17}}, 2).scores(0, 0);
    const Matrix x = b_stacked(8000);
    for (const Layout layout : {Layout::c, Layout::fortran, Layout::strided}) {
        Array rows(x, Type::float64, layout), scores(x.rows(), 2);
        rows.set(30003, 0, -1);
        require_ok(prinax_transform(model.get(),
                                    layout == Layout::c ? reader_of(rows) : input(rows),
                                    output(scores), 0, PRINAX_WHITEN_NO, 3));
        EXPECT_NEAR(scores(30003, 0), gap_score, 1e-12);
        for (const Size clean : {3, 29999, 31999}) EXPECT_NEAR(scores(clean, 0), -21, 1e-12);
    }
}

TEST(Gaps, WhatAModelCannotTakeIsNamed) {
    const Settings masked{.components = 1, .column_weights = {0, 1, 1}, .fill_value = -1};
    Array x(with_constant_column(b_stacked(), 0, NAN)), densities(4, 1);
    x.set(2, 1, -1);
    EXPECT_TRUE(bad_data(try_transform(fit(b_stacked(), masked), x),
                         {"fill value", "row 2, column 1", "drop", "impute"}));

    Settings lenient = masked;
    lenient.missing = PRINAX_MISSING_DROP;
    const Model model = fit(b_stacked(), lenient);
    EXPECT_TRUE(bad_data(prinax_log_likelihood(model.get(), input(x), output(densities), 0),
                         {"gap at row 2, column 1"}));
    x.set(2, 2, INFINITY);
    EXPECT_TRUE(bad_data(try_transform(model, x), {"Inf at row 2, column 2"}));
}

// The classical iteration, until nothing moves.
reference::Pca imputed(const Matrix& x, Size k, bool scale) {
    const Real n = x.rows(), p = x.columns();
    Matrix filled = with_fill(x, 0);
    for (;;) {
        reference::Pca pca = reference::pca(filled, {.scale = scale});
        const Real noise = reference::sum(std::span(pca.variances).subspan(k)) * n * p /
                           std::min(p, n - 1) / (n - 1 - k) / (p - k);
        const Matrix axes = leading_columns(pca.axes, k);
        const Matrix shrunk = tabulate(k, x.columns(), [&](Size c, Size j) {
            return axes(j, c) * std::max(0.0L, 1 - noise / pca.variances[c]);
        });
        const Matrix fitted = pca.standardised * axes * shrunk;
        Real move = 0;
        for (Size j = 0; j < x.columns(); ++j)
            for (Size i = 0; i < x.rows(); ++i) {
                if (!std::isnan(x(i, j))) continue;
                const Real value = pca.columns[j].mean + fitted(i, j) * pca.columns[j].scale;
                move = std::max(move, std::abs(value - std::exchange(filled(i, j), value)));
            }
        if (move < 1e-11) return pca;
    }
}

Matrix two_factors(Size rows, Size columns, Real noise) {
    Random random(3);
    const Matrix x = random.normal(rows, 2) * random.normal(2, columns);
    return tabulate(rows, columns,
                    [&](Size i, Size j) { return x(i, j) + noise * random.normal(); });
}

Matrix variances_of(const Model& model) { return row_of(prinax_model_variances(model.get()), 2); }

constexpr prinax_missing impute = PRINAX_MISSING_IMPUTE;

TEST(Imputation, ReachesTheFixedPointOfTheClassicalIteration) {
    for (const auto& [n, p] : {std::array{30, 6}, {10, 14}})
        for (const bool scale : {false, true}) {
            const Matrix x = with_gaps(two_factors(n, p, 0.3), 0.15);
            const reference::Pca exact = imputed(x, 2, scale);
            Array rows(x), scores(n, 2);
            for (const View& view : {input(rows), reader_of(rows, PRINAX_COLUMN_MAJOR)}) {
                const Model model =
                    fit(view, {.components = 2, .scale = scale, .missing = impute}, output(scores));
                EXPECT_TRUE(
                    near(variances_of(model), {{exact.variances[0], exact.variances[1]}}, 1e-6));
                EXPECT_NEAR(prinax_model_means(model.get())[1], exact.columns[1].mean, 1e-7);
                EXPECT_TRUE(near(scores.values(), exact_rows(model.get(), x, 2).scores, 1e-9));
                EXPECT_EQ(prinax_model_rows(model.get()), n);
            }
            EXPECT_EQ(rows, Array(x));
        }
}

TEST(Imputation, RecoversDataOfLowRankWhateverTheirMeansAndType) {
    for (const auto& [type, mean, error] : {std::tuple(Type::float64, 1.0, 1e-6),
                                            {Type::float64, 1e9, 1e-4},
                                            {Type::float32, 1.0, 1e-4}}) {
        const Matrix whole = with_constant_column(with_means(two_factors(60, 14, 0), mean), 2, 0.1);
        const Array x(with_fill(with_gaps(whole, 0.25), netcdf_fill), type, Layout::fortran);
        const Model model =
            fit(input(x),
                {.components = 2, .scale = true, .missing = impute, .fill_value = netcdf_fill});
        EXPECT_TRUE(near(projected(model, x), whole, error));
        EXPECT_EQ(prinax_model_constant_columns(model.get())[2], 1);
        EXPECT_EQ(prinax_model_type(model.get()), static_cast<int>(type));
    }
}

TEST(Imputation, WeightsRepeatRowsAndMaskedOrEmptyColumnsAreLeftOut) {
    const Matrix x = with_gaps(two_factors(25, 6, 0.3), 0.15);
    const Matrix repeated = tabulate(30, 6, [&](Size i, Size j) { return x(i % 24, j) * (j + 1); });
    Matrix padded =
        with_constant_column(with_constant_column(leading_columns(x, 8), 6, NAN), 7, INFINITY);
    padded(24, 0) = INFINITY;
    std::vector<double> weights(25, 1);
    std::fill_n(weights.begin(), 6, 2);
    weights[24] = 0;
    const Model model = fit(padded, {.components = 2,
                                     .row_weights = weights,
                                     .column_weights = {1, 2, 3, 4, 5, 6, 1, 0},
                                     .missing = impute});
    const reference::Pca exact = imputed(repeated, 2, false);
    EXPECT_TRUE(near(variances_of(model), {{exact.variances[0], exact.variances[1]}}, 1e-5));
    EXPECT_EQ(prinax_model_column_weights(model.get())[6], 0);
}

TEST(Imputation, DataWithoutGapsGiveThePlainFit) {
    EXPECT_TRUE(
        near(variances_of(fit(b_stacked(), {.ddof = 0, .missing = impute})), {{441, 196}}, 1e-11));
}

TEST(Imputation, FailsClearly) {
    Array x(with_gaps(two_factors(30, 6, 0.3), 0.15));
    for (const Size k : {0, 6})
        EXPECT_TRUE(bad_argument(try_fit(input(x), {.components = k, .missing = impute}),
                                 {"count below 6"}));

    prinax_model* model = nullptr;
    const Options options = make_options({.components = 2, .missing = impute});
    require_ok(prinax_options_set_progress(
        options.get(), [](void*, std::int32_t pass, double) -> std::int32_t { return pass > 8; },
        nullptr));
    EXPECT_EQ(prinax_fit(input(x), options.get(), &model, nullptr), PRINAX_ERROR_CANCELLED);
    require_ok(prinax_options_set_iterations(options.get(), 2));
    EXPECT_TRUE(refused(prinax_fit(input(x), options.get(), &model, nullptr), PRINAX_ERROR_SOLVER,
                        {"2 iterations", "more iterations"}));

    x.set(7, 3, INFINITY);
    EXPECT_TRUE(bad_data(try_fit(input(x), {.components = 2, .missing = impute}),
                         {"Inf at row 7, column 3"}));
}

} // namespace
} // namespace tests
