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

Matrix imputed(const Model& model, const Array& x) {
    Array out(x.rows(), x.columns(), result_type(x.type()), Layout::fortran_section);
    require_ok(prinax_impute(model.get(), input(x), output(out), 0));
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

TEST(Gaps, ARowIsCompletedByItsConditionalMeanAndThenScored) {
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
            constexpr Real error = 1e-10;
            EXPECT_TRUE(near(transform(model.get(), rows).values(), exact.scores, error));
            const Diagnosis found = diagnose(model, rows, c);
            EXPECT_TRUE(near(found.scores, exact.scores, error));
            EXPECT_TRUE(near(found.q, exact.q, error));
            EXPECT_TRUE(
                near(diagnose(model, rows, 1).scores, leading_columns(exact.scores, 1), error));
            const double* const center = prinax_model_center(model.get());
            const double* const scales = prinax_model_scales(model.get());
            const Matrix filled = tabulate(20, p, [&](Size i, Size j) {
                return weights[j] > 0 && std::isnan(x(i, j))
                           ? center[j] + exact.analysed(i, j) * scales[j] / weights[j]
                           : rows(i, j);
            });
            EXPECT_TRUE(near(with_fill(imputed(model, rows), 77), with_fill(filled, 77), error));
        }
}

// The last column of B's covariance is a multiple of (114, 108, 349).
TEST(Gaps, ImputeNeedsNoRuleAndCopiesEveryValueExactly) {
    const Model model = fit(b_stacked());
    const Array x(Matrix{{NAN, NAN, 349}, {1e-300, 0.1, 1e300}});
    const Matrix found = imputed(model, x);
    EXPECT_NEAR(found(0, 0), 114, 1e-12);
    EXPECT_NEAR(found(0, 1), 108, 1e-12);
    for (Size j = 0; j < 3; ++j) EXPECT_EQ(found(1, j), x(1, j));

    Array narrow(2, 3, Type::float32);
    EXPECT_TRUE(bad_data(prinax_impute(model.get(), input(x), output(narrow), 0), {"overflows"}));
    EXPECT_TRUE(
        bad_data(prinax_impute(model.get(), input(Array(Matrix{{NAN, 1, 2}, {NAN, INFINITY, 0}})),
                               output(narrow), 0),
                 {"Inf at row 1, column 1"}));
}

// The normal equations cancel for these, or are singular.
TEST(Gaps, FillsAreRightInVeryUnequalUnitsAndForSingularModels) {
    const Matrix plain = ordinary_data(60, 6), holes = with_gaps(Matrix(60, 6), 0.5);
    const auto with_holes = [&](const Matrix& x) {
        return tabulate(60, 6, [&](Size i, Size j) { return x(i, j) + holes(i, j); });
    };
    const auto in_units = [](const Matrix& x, Real step) {
        return tabulate(60, 6, [&](Size i, Size j) { return x(i, j) * std::pow(step, j); });
    };
    for (const Matrix& x :
         {plain, with_collinear_column(plain, 3), with_constant_column(plain, 2, 7)}) {
        const Matrix centred = reference::pca(x).standardised,
                     exact = exact_rows(fit(x).get(), with_holes(x), 1).analysed;
        const Matrix expected =
            tabulate(60, 6, [&](Size i, Size j) { return x(i, j) - centred(i, j) + exact(i, j); });
        // With all the components, a change of units changes no fill.
        for (const Real step : {1, 16}) {
            const Matrix found =
                imputed(fit(in_units(x, step)), Array(with_holes(in_units(x, step))));
            EXPECT_TRUE(near(in_units(found, 1 / step), expected, 1e-8)) << step;
        }
    }
}

TEST(Gaps, AFillValueIsSeenInFloat32DataThatWereWidened) {
    Matrix x = b_stacked(2);
    const auto dropped = [&](double fill) {
        x(7, 1) = static_cast<float>(fill);
        return fit(x, {.missing = PRINAX_MISSING_DROP, .fill_value = fill});
    };
    for (const double fill : {1e20, 1e15, netcdf_fill, -999.9}) {
        const Model model = dropped(fill);
        EXPECT_EQ(prinax_model_dropped_rows(model.get()), 1);
        Matrix holed = x;
        holed(7, 1) = NAN;
        EXPECT_TRUE(near(transform(model.get(), Array(x)).values(),
                         exact_rows(model.get(), holed, 3).scores, 1e-10));
    }
    EXPECT_EQ(prinax_model_dropped_rows(dropped(99999999).get()), 0); // 1e8 may be a real value
}

TEST(Gaps, FillingThemCanBeCancelled) {
    const Model model = fit(b_stacked(), {.missing = PRINAX_MISSING_DROP});
    const Array x(with_gaps(b_stacked(50), 0.3));
    Array out(200, 3);
    prinax_set_progress([](void*, std::int32_t, double) -> std::int32_t { return 1; }, nullptr);
    EXPECT_EQ(try_transform(model, x), PRINAX_ERROR_CANCELLED);
    EXPECT_EQ(prinax_impute(model.get(), input(x), output(out), 0), PRINAX_ERROR_CANCELLED);
    prinax_set_progress(nullptr, nullptr);
    EXPECT_EQ(try_transform(model, x), PRINAX_OK);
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

// What docs/statistics.md calls a column's working unit, with the ceiling found by bisection.
std::vector<double> working_units(const Vector& deviations, Size k, bool scale) {
    Real low = std::ranges::min(deviations), high = 1e3 * std::ranges::max(deviations);
    for (int halving = 0; halving < 100 && !scale; ++halving) {
        Real ceiling = (low + high) / 2, squares = 0;
        for (const Real d : deviations) squares += std::pow(std::min(1.0L, d / ceiling), 2);
        (squares < 4 * k ? high : low) = ceiling;
    }
    std::vector<double> units;
    for (const Real d : deviations) units.push_back(static_cast<double>(std::max(d, low)));
    return units;
}

// The iteration of docs/statistics.md with no acceleration, until nothing moves. Each step puts
// V S V'z in place of the low-rank values.
reference::Pca iterated(const Matrix& x, Size k, bool scale) {
    const Size rows = x.rows(), columns = x.columns();
    Vector shares, deviations;
    for (Size j = 0; j < columns; ++j) {
        const reference::Pca own = reference::pca(
            tabulate(rows, 1, [&](Size i, Size) { return x(i, j); }), {.ddof = 0, .drop = true});
        shares.push_back(own.total_weight / rows);
        deviations.push_back(std::sqrt(own.total_variance));
    }
    const std::vector<double> units = working_units(deviations, k, scale);
    Real squares = 0, fourth_powers = 0;
    for (Size j = 0; j < columns; ++j) {
        squares += std::pow(deviations[j] / units[j], 2);
        fourth_powers += std::pow(deviations[j] / units[j], 4);
    }
    const Real n = rows, q = squares * squares / fourth_powers,
               present = reference::sum(shares) / columns,
               correction = n * present / (n * present - 1 - k) * q / std::min(q, n - 1);

    Real absorbed = 0;
    for (Matrix low_rank(rows, columns);;) {
        const Matrix table = tabulate(rows, columns, [&](Size i, Size j) {
            return low_rank(i, j) +
                   (std::isnan(x(i, j)) ? 0 : (x(i, j) - low_rank(i, j)) / std::sqrt(shares[j]));
        });
        const reference::Pca pca = reference::pca(table, {.scale_vector = units});
        const Real tail = reference::sum(std::span(pca.variances).subspan(k)),
                   noise = (tail * correction + absorbed / present) / q;
        const auto kept = [&](Size c) { return std::max(0.0L, 1 - noise / pca.variances[c]); };
        const Matrix axes = leading_columns(pca.axes, k);
        const Matrix shrunk =
            tabulate(k, columns, [&](Size c, Size j) { return axes(j, c) * kept(c); });
        const Matrix z = tabulate(rows, columns, [&](Size i, Size j) {
            return ((std::isnan(x(i, j)) ? low_rank(i, j) : x(i, j)) - pca.columns[j].mean) /
                   units[j];
        });
        const Matrix scores = z * axes, fitted = scores * shrunk;
        absorbed = 0;
        for (Size c = 0; c < k; ++c)
            for (const Real t : scores.column(c)) absorbed += t * t * kept(c) * (1 - kept(c)) / n;
        const Matrix next = tabulate(rows, columns, [&](Size i, Size j) {
            return pca.columns[j].mean + fitted(i, j) * units[j];
        });
        if (near(next, std::exchange(low_rank, next), 1e-11))
            return reference::pca(table, {.scale = scale});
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

TEST(Imputation, ReachesTheFixedPointOfThePlainIteration) {
    for (const auto& [n, p] : {std::array{30, 6}, {10, 14}})
        for (const bool scale : {false, true}) {
            const Matrix x = with_gaps(two_factors(n, p, 0.3), 0.15);
            const reference::Pca exact = iterated(x, 2, scale);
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

// The two large columns are mostly noise of their own, as in a chemical plant's flows.
TEST(Imputation, KeepsTheVariancesOfColumnsInUnequalUnits) {
    const Matrix factors = two_factors(1500, 20, 0.5);
    Random random(4);
    const Matrix whole = tabulate(1500, 20, [&](Size i, Size j) {
        return j < 2 ? (200 - 80 * j) * (factors(i, j) + 2 * random.normal()) : factors(i, j) * j;
    });
    const Vector exact = reference::pca(whole).variances;
    for (const double share : {0.1, 0.3, 0.6}) {
        const Matrix found =
            variances_of(fit(with_gaps(whole, share), {.components = 2, .missing = impute}));
        for (const Size j : {0, 1}) EXPECT_NEAR(found(0, j) / exact[j], 1, share / 3) << share;
    }
}

// Columns 0 and 1 each own a component, and 2 and 3 hold nearly all that is left. All four are
// independent, so nothing can beat their means.
TEST(Gaps, FillsInUnequalUnitsAreNoWilderThanTheMeans) {
    Random random(5);
    const Matrix whole = tabulate(
        300, 40, [&](Size, Size j) { return (j < 4 ? 40 - 5 * j : 0.1) * random.normal(); });
    const Matrix x = with_gaps(whole, 0.2),
                 filled = imputed(fit(whole, {.components = 2}), Array(x));
    Real errors = 0, squares = 0;
    for (Size i = 0; i < 300; ++i)
        for (Size j = 0; j < 40; ++j) {
            errors += std::pow(filled(i, j) - whole(i, j), 2);
            squares += std::isnan(x(i, j)) ? std::pow(whole(i, j), 2) : 0;
        }
    EXPECT_LT(errors, 1.05 * squares);
}

TEST(Imputation, EndsWhenMostValuesAreMissingAndMostComponentsAreNoise) {
    for (const auto& [n, p] : {std::array{40, 12}, {30, 60}})
        for (const Size k : {5, 10}) {
            const Matrix whole = two_factors(n, p, 0.3);
            const Model model = fit(with_gaps(whole, 0.6, k), {.components = k, .missing = impute});
            EXPECT_NEAR(variances_of(model)(0, 0) / reference::pca(whole).variances[0], 1, 0.5);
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
    const reference::Pca exact = iterated(repeated, 2, false);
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
