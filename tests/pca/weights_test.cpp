// Row weights, column weights and masks.
#include <cmath>

#include "support/data.hpp"
#include "support/reader.hpp"
#include "support/sources.hpp"
#include "support/sparse.hpp"
#include "support/stream.hpp"

namespace tests {
namespace {

constexpr std::array<std::array<Size, 2>, 3> shapes{{{23, 3}, {310, 11}, {10, 70}}};

std::vector<double> scaled(std::vector<double> values, double factor) {
    for (double& value : values) value *= factor;
    return values;
}

// Gives every third row and every fourth column weight 0, and fills them with rubbish.
Matrix with_parts_left_out(Matrix x, Settings& settings) {
    settings.row_weights.resize(x.rows(), 1);
    settings.column_weights.resize(x.columns(), 1);
    for (Size i = 0; i < x.rows(); i += 3) {
        settings.row_weights[i] = 0;
        x = with_constant_row(std::move(x), i, rubbish(i));
    }
    for (Size j = 0; j < x.columns(); j += 4) {
        settings.column_weights[j] = 0;
        for (Size i = 0; i < x.rows(); ++i) x(i, j) = rubbish(i + j);
    }
    return x;
}

TEST(RowWeights, AreRepeatedRows) {
    const Matrix repeats = rows_of(b_stacked(), std::vector<Size>{0, 1, 1, 2, 3, 3, 3});
    const Vector variances = reference::pca(repeats).variances;
    for (const prinax_route route : all_routes) {
        const Model model = fit(b_stacked(), {.route = route, .row_weights = {1, 2, 1, 3}});
        for (Size j = 0; j < 3; ++j)
            EXPECT_NEAR(prinax_model_variances(model.get())[j], variances[j], 1e-11);
        EXPECT_EQ(prinax_model_total_weight(model.get()), 7);
    }
}

// Equal shares are no weights at all, however nearly they sum to 1.
TEST(RowWeights, ThatSumToAboutOneGiveTheUsualCovariance) {
    for (const double total : {0.01, 0.9998, 1.0, 1.0002, 3.0}) {
        const Model model = fit(b_stacked(), {.row_weights = std::vector(4, total / 4)});
        EXPECT_TRUE(near(row_of(prinax_model_variances(model.get()), 3),
                         {{588, 784.0L / 3, 196.0L / 3}}, 1e-11));
    }
    // The mean is 3, sum(w (x - 3)^2) is 1, and 1 - sum(w^2) is 0.7.
    const Model model = fit(Matrix{{1}, {2}, {3}, {4}}, {.row_weights = {0.1, 0.2, 0.3, 0.4}});
    EXPECT_NEAR(prinax_model_variances(model.get())[0], 1 / 0.7, 1e-14);
}

TEST(RowWeights, ThatAreSmallSurviveMergingAndSavingAStream) {
    const Array b(b_stacked());
    for (const Size copies : {1, 16384}) {
        const Settings shares{.row_weights = std::vector(4, 0.25 / static_cast<double>(copies))};
        const Stream first = make_stream(3), second = make_stream(3);
        push_repeatedly(first, b, 0, 2, copies, copies, shares);
        push_repeatedly(second, b, 2, 2, copies, copies, shares);
        merge(first, resumed(saved(second)));
        const auto n = static_cast<double>(4 * copies);
        EXPECT_NEAR(prinax_model_variances(solve(resumed(saved(first))).get())[0],
                    441 * n / (n - 1), 1e-10);
    }
}

TEST(Contract, HoldsWithSmallRowWeightsFromEverySource) {
    Random random(10);
    for (const auto& [n, p] : shapes)
        for (const bool scale : {false, true})
            expect_contract_from_all(Type::float64, ordinary_data(n, p),
                                     {.scale = scale,
                                      .whiten = scale,
                                      .row_weights = scaled(real_weights(n, 0.5, random), 1e-3)});
}

TEST(Contract, HoldsWithRowAndColumnWeightsFromEverySource) {
    Random random(1);
    for (const auto& [n, p] : shapes)
        for (const Type type : all_types) {
            const Matrix x = with_means(ordinary_data(n, p), 1e4);
            expect_contract_from_all(type, x, {.row_weights = whole_weights(n, random)});
            expect_contract_from_all(type, x, {.column_weights = real_weights(p, 1, random)});
            expect_contract_from_all(type, x,
                                     {.components = 2,
                                      .scale = true,
                                      .whiten = true,
                                      .row_weights = real_weights(n, 1, random),
                                      .column_weights = real_weights(p, 1, random)});
        }
}

TEST(Contract, HoldsWhateverWeightlessRowsAndMaskedColumnsHold) {
    Random random(2);
    for (const auto& [n, p] : shapes)
        for (const Type type : all_types)
            for (Settings settings : {Settings{},
                                      {.center = false},
                                      {.scale = true, .row_weights = real_weights(n, 1, random)}}) {
                const Matrix x = with_parts_left_out(ordinary_data(n, p), settings);
                expect_contract_from_all(type, x, settings);
            }
}

TEST(Contract, HoldsWithWeightsInEveryTypeAndLayout) {
    Random random(3);
    for (const auto& [n, p] : {std::pair<Size, Size>(130, 45), {9, 50}})
        for (int number = 1; number <= 9; ++number) {
            const auto type = static_cast<Type>(number);
            Settings settings{.components = 4,
                              .row_weights = real_weights(n, 1, random),
                              .column_weights = real_weights(p, 0.3, random)};
            const Matrix full = ordinary_data(n, p);
            const Matrix x = with_parts_left_out(number > 2 ? filling(type, full) : full, settings);
            const Oracle oracle(x, type, settings);
            for (const Layout layout : all_layouts)
                EXPECT_TRUE(oracle.accepts_fit(layout, settings));
            for (const Source source : all_sources)
                EXPECT_TRUE(accepts_from(source, oracle, settings, number));
        }
}

TEST(Contract, HoldsWithWeightsOverManyDecades) {
    Random random(4);
    for (const auto& [n, p] : shapes)
        for (const Type type : all_types) {
            const Matrix x = with_means(ordinary_data(n, p), 100);
            expect_contract_from_all(type, x,
                                     {.ddof = 0, .row_weights = real_weights(n, 20, random)});
            expect_contract_from_all(type, x, {.column_weights = real_weights(p, 15, random)});
        }
}

TEST(Contract, HoldsWithWeightsAtTheEndsOfTheirRange) {
    Random random(5);
    for (const auto& [n, p] : shapes)
        for (const double factor : {1e-30, 1e26}) {
            const Matrix x = ordinary_data(n, p);
            const Settings rows{.ddof = 0, .row_weights = scaled(whole_weights(n, random), factor)};
            expect_contract_from_all(Type::float32, x, rows);
            expect_contract_from_all(Type::float64, times(x, factor > 1 ? 1e150 : 1e-150), rows);
            const double size = std::pow(factor, 8);
            expect_contract_from_all(Type::float64, times(x, 1 / size),
                                     {.column_weights = scaled(whole_weights(p, random), size)});
        }
}

// A centre guessed without the weights would be far from the rows that count.
TEST(Contract, HoldsWhenAFewHeavyRowsLieFarFromTheLightOnes) {
    for (const auto& [n, p] : shapes)
        for (const Type type : all_types) {
            Matrix x = ordinary_data(n, p);
            Settings settings{.row_weights = std::vector<double>(n, 1e-24)};
            for (const Size i : {2, 5, 6, 8}) {
                x = with_outlier(std::move(x), i, type == Type::float32 ? 1e4 : 1e9);
                settings.row_weights[i] = 1;
            }
            expect_contract_from_all(type, x, settings);
        }
}

TEST(Contract, HoldsWithWeightsOnIllConditionedData) {
    Random random(6);
    for (const auto& [n, p] : shapes)
        for (const Real condition : {1e4L, 1e10L, 1e20L}) {
            Settings settings{.row_weights = real_weights(n, 1, random)};
            const Matrix x = with_spectrum(n, p, geometric(std::min(n, p), condition), random);
            expect_contract_from_all(Type::float64, x, settings);
            const Matrix holed = with_parts_left_out(x, settings);
            expect_contract_from_all(Type::float64, holed, settings);
        }
}

TEST(Contract, AColumnIsConstantIfOnlyWeightlessRowsDiffer) {
    Random random(7);
    for (const auto& [n, p] : shapes) {
        Settings settings{.scale = true, .row_weights = real_weights(n, 1, random)};
        Matrix x = with_constant_column(ordinary_data(n, p), 1, 0.1);
        for (const Size i : {Size{0}, n - 1}) settings.row_weights[i] = 0;
        x(0, 1) = 5;
        x(n - 1, 1) = 0;
        for (const Type type : all_types) expect_contract_from_all(type, x, settings);
    }
}

TEST(Contract, HoldsWithWeightsOnLongAndSparseData) {
    Random random(8);
    for (const auto& [n, p] : {std::pair<Size, Size>(6000, 7), {7, 6000}})
        for (const Type type : all_types) {
            Settings settings{.threads = 3, .row_weights = real_weights(n, 1, random)};
            const Matrix x = with_parts_left_out(sparse_counts(n, p, 0.3), settings);
            const Oracle oracle(x, type, settings);
            for (const Size turn : {0, 1})
                for (const Source source : {Source::dense, Source::sparse, Source::reader})
                    EXPECT_TRUE(accepts_from(source, oracle, settings, turn));
        }
}

TEST(Weights, CountInTheCovariance) {
    Random random(9);
    for (const auto& [n, p] : shapes)
        for (const bool scale : {false, true}) {
            Settings settings{.scale = scale,
                              .row_weights = real_weights(n, 1, random),
                              .column_weights = real_weights(p, 1, random)};
            const Matrix x = with_parts_left_out(ordinary_data(n, p), settings);
            const Oracle oracle(x, Type::float64, settings);
            EXPECT_TRUE(oracle.accepts_covariance(input(Array(x)), settings));
            EXPECT_TRUE(oracle.accepts_covariance(Sparse(x).view(), settings));
            EXPECT_TRUE(oracle.accepts_covariance(Reader(Array(x), n).view(), settings));
        }
}

TEST(ColumnWeights, AreAppliedToNewRowsAndUndoneByTheInverse) {
    const Settings settings{.scale = true, .column_weights = {3, 0, 0.25, 1, 0}};
    const Matrix rows = with_constant_column(ordinary_data(7, 5, 2), 1, INFINITY);
    for (const Type type : all_types) {
        const Oracle oracle(ordinary_data(40, 5), type, settings);
        const Model model = fit(input(Array(oracle.data(), type)), settings);
        const Array x(rows, type);
        Array scores = transform(model.get(), x), back(7, 5, type);
        EXPECT_TRUE(oracle.accepts_scores(model.get(), x.values(), scores, false));
        require_ok(prinax_inverse_transform(model.get(), input(scores), output(back), 0, 0, 0));
        for (Size i = 0; i < 7; ++i)
            for (Size j = 0; j < 5; ++j)
                EXPECT_TRUE(settings.column_weights[j] == 0
                                ? std::isnan(back(i, j))
                                : std::abs(back(i, j) - x(i, j)) < 1000 * unit_roundoff(type));
        for (const Size turn : {0, 1}) {
            Sparse sparse(rows, type, format_number(turn));
            require_ok(prinax_transform(model.get(), sparse.view(), output(scores), 0, 0, 0));
            EXPECT_TRUE(oracle.accepts_scores(model.get(), x.values(), scores, false));
        }
    }
}

TEST(Weights, LeaveNaNAnErrorWhereItCounts) {
    for (const auto& [n, p] : shapes) {
        Settings settings;
        Matrix x = with_parts_left_out(ordinary_data(n, p), settings);
        x(7, 2) = NAN;
        for (const prinax_route route : all_routes) {
            settings.route = route;
            EXPECT_TRUE(bad_data(try_fit(input(Array(x)), settings), {"row 7, column 2"}));
            EXPECT_TRUE(bad_data(try_fit(Sparse(x).view(), settings), {"row 7, column 2"}));
            EXPECT_TRUE(
                bad_data(try_fit(Reader(Array(x), route).view(), settings), {"row 7, column 2"}));
        }
    }
}

TEST(Weights, ThatNoDataCouldMakeValidAreRefusedAndChangeNothing) {
    const Settings settings{.row_weights = {1, 2, 1, 3}, .column_weights = {1, 2, 3}};
    const Options options = make_options(settings);
    for (const auto set : {prinax_options_set_row_weights, prinax_options_set_column_weights}) {
        for (const double bad : {-1.0F, NAN, INFINITY})
            EXPECT_TRUE(bad_argument(set(options.get(), std::array{1.0, 1.0, bad}.data(), 3),
                                     {"weight", "2"}));
        EXPECT_TRUE(bad_argument(set(options.get(), nullptr, 3), {"null"}));
        EXPECT_TRUE(bad_argument(set(options.get(), settings.row_weights.data(), -1), {"-1"}));
        EXPECT_TRUE(
            bad_argument(set(nullptr, settings.row_weights.data(), 3), {"options is null"}));
    }
    for (const double each : {1e30, 1e308})
        EXPECT_TRUE(bad_argument(
            prinax_options_set_row_weights(options.get(), std::array{each, each}.data(), 2),
            {"sum"}));
    prinax_model* model = nullptr;
    require_ok(prinax_fit(input(Array(b_stacked())), options.get(), &model, nullptr));
    EXPECT_EQ(saved(Model(model).get()), saved(fit(b_stacked(), settings).get()));
}

TEST(Weights, ThatDoNotSuitTheDataSayWhy) {
    const Array b(b_stacked());
    EXPECT_TRUE(bad_argument(try_fit(input(b), {.row_weights = {1, 1, 1}}), {"weights", "3", "4"}));
    EXPECT_TRUE(bad_argument(try_fit(input(b), {.column_weights = {1, 1}}), {"weights", "2", "3"}));
    EXPECT_TRUE(bad_argument(try_fit(input(b), {.row_weights = {0.5, 1e-9, 0, 0}}), {"ddof"}));
    EXPECT_TRUE(bad_argument(try_fit(input(b), {.components = 3, .row_weights = {1, 1, 0, 0}}),
                             {"3", "2"}));
    EXPECT_TRUE(bad_argument(try_fit(input(b), {.components = 3, .column_weights = {1, 0, 1}}),
                             {"3", "2"}));
    EXPECT_TRUE(bad_argument(try_fit(input(b), {.row_weights = std::vector(4, 0.0)}), {"weight"}));
    EXPECT_TRUE(bad_argument(try_fit(input(b), {.ddof = 0, .row_weights = std::vector(4, 1e-31)}),
                             {"sum"}));
    EXPECT_NE(try_fit(input(b), {.column_weights = {0, 0, 0}}), PRINAX_OK);
    EXPECT_TRUE(bad_data(try_fit(input(b), {.column_weights = {1, 1e300, 1}}), {"overflow"}));
}

} // namespace
} // namespace tests
