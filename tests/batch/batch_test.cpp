#include <cmath>
#include <cstring>

#include "batch/batches.hpp"
#include "support/data.hpp"
#include "support/search.hpp"

namespace tests {
namespace {

// More columns than the lanes take.
constexpr Size many_columns = 21;

std::vector<Matrix> ordinary_problems(Size count, Size rows, Size columns) {
    std::vector<Matrix> problems(count);
    for (Size i = 0; i < count; ++i) problems[i] = ordinary_data(rows, columns, i + 1);
    return problems;
}

bool same_bits(const std::vector<double>& a, const std::vector<double>& b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(double)) == 0;
}

TEST(ContractOfBatches, HoldsForEveryFormTypeAndLayout) {
    std::vector<Type> types(all_types.begin(), all_types.end());
    types.insert(types.end(), narrow_types.begin(), narrow_types.end());
    Size turn = 0;
    for (const Type type : types)
        for (const Form form : all_forms)
            for (const Size p : {Size{3}, many_columns}) {
                std::vector<Matrix> problems = ordinary_problems(p == 3 ? 27 : 2, 7, p);
                for (Matrix& x : problems) x = type == Type::float64 ? x : filling(type, x);
                EXPECT_TRUE(
                    FittedBatch(problems, {}, {form, type, layout_number(turn++)}).accepts_all());
            }
}

TEST(ContractOfBatches, HoldsForPlanesLinesAndRepeatedPointsFarFromTheOrigin) {
    Random random(1);
    for (const Size p : {1, 2, 3, 4, 9})
        for (const Size n : {2, 3, 8, 33, 1000}) {
            std::vector<Matrix> problems;
            for (const Real offset : {0.0, 1e6, 1e13})
                for (Size rank = 0; rank <= std::min<Size>(p, 3); ++rank) {
                    const Matrix x = with_spectrum(n, p, geometric(rank, 1e3), random);
                    problems.push_back(with_means(x, offset));
                    problems.push_back(with_few_distinct_rows(problems.back(), 2, random));
                    if (offset == 0) problems.push_back(with_outlier(x, 0, 1e8));
                }
            EXPECT_TRUE(FittedBatch(problems, {}, {.form = Form::ragged}).accepts_all());
        }
}

TEST(ContractOfBatches, HoldsInARandomSearch) {
    search(150, [](Random& random) {
        const Storage storage{draw_from(all_forms, random), draw_from(all_types, random),
                              draw_from(all_layouts, random)};
        const Size p = random.integer(1, random.chance(0.7) ? 4 : many_columns);
        const Size n = log_uniform(2, p <= 4 ? 1500 : 60, random);
        std::vector<Matrix> problems{draw_data(n, p, storage.type, random)};
        Settings settings = draw_settings(problems[0], random);
        for (Size j = 0, weighted = random.chance(0.15); weighted && j < p; ++j)
            settings.column_weights.push_back(random.uniform(0.1, 10));
        for (Size more = random.integer(0, 4); more > 0; --more) {
            const Size extra = storage.form == Form::ragged ? random.integer(0, 40) : 0;
            problems.push_back(draw_data(n + extra, p, storage.type, random));
        }
        const FittedBatch batch(problems, settings, storage);
        // One problem's centre and scales can make another's variances overflow.
        for (Size i = 0; i < batch.b; ++i)
            if (batch.statuses[i] == PRINAX_OK || i == 0)
                EXPECT_TRUE(batch.accepts(i));
            else
                EXPECT_EQ(batch.statuses[i],
                          try_fit(input(Array(problems[i], storage.type)), settings));
    });
}

TEST(Batch, FindsTheNormalsOfExactPlanesAndTheRanksOfLinesAndPoints) {
    // Whole numbers stay exactly in their plane or line at any offset.
    const auto flat = [](Size rank) {
        const Matrix x =
            leading_columns(b_scores(3), rank) * transposed(leading_columns(b_axes(), rank));
        return tabulate(12, 3,
                        [&](Size i, Size j) { return std::round(x(i, j)) + 0x1p22 * (j + 1); });
    };
    const FittedBatch batch({flat(3), flat(2), flat(1), flat(0)});
    EXPECT_EQ(batch.ranks, (std::vector{3, 2, 1, 0}));
    EXPECT_TRUE(near(row_range(batch.axes.values(), 3, 3), transposed(b_axes()), 1e-15));
    EXPECT_TRUE(near(row_range(batch.variances.values(), 3, 1), Matrix(1, 3), 0));
}

TEST(Batch, AResultDependsOnNeitherItsNeighboursNorTheThreads) {
    Random random(2);
    for (const Size p : {Size{3}, Size{7}, many_columns}) {
        std::vector<Matrix> problems(p == 3 ? 1500 : 60);
        for (Matrix& x : problems)
            x = random.chance(0.2) ? with_constant_column(random.normal(9, p), 1, 3)
                                   : random.normal(random.integer(2, 40), p);
        problems[5](0, 1) = NAN;
        const FittedBatch together(problems, {.threads = 5}, {.form = Form::ragged});
        const FittedBatch serial(problems, {.threads = 1}, {.form = Form::ragged});
        for (Size i = 0; i < together.b; ++i) {
            ASSERT_TRUE(same_bits(together.figures(i), serial.figures(i))) << i;
            if (i >= 60) continue;
            const FittedBatch alone({problems[i]}, {}, {.form = Form::ragged});
            ASSERT_TRUE(same_bits(together.figures(i), alone.figures(0))) << i;
        }
    }
}

TEST(Batch, ABadProblemSpoilsNoOther) {
    for (const Size p : {Size{3}, many_columns}) {
        std::vector<Matrix> problems = ordinary_problems(30, 6, p);
        problems[4](2, 1) = NAN;
        problems[5](0, 0) = INFINITY;
        problems[9] = times(problems[9], 1e200);
        problems[11] = times(problems[11], 1e-140); // extreme, but good
        problems[25] = Matrix(1, p);
        problems[26] = Matrix(0, p);
        problems[27] = ordinary_data(2, p); // too short for three components
        const FittedBatch batch(problems, {.components = 3}, {.form = Form::ragged});
        EXPECT_EQ(batch.status, PRINAX_ERROR_DATA);
        EXPECT_TRUE(batch.sentence.starts_with(
            "6 of 30 problems failed; the first is problem 4: x holds NaN at row 2, column 1"));
        EXPECT_EQ(batch.failures, 6);
        EXPECT_EQ(batch.first_failure, 4);
        for (Size i = 0; i < batch.b; ++i) {
            const prinax_status expected = i == 4 || i == 5 || i == 9 ? PRINAX_ERROR_DATA
                                           : i >= 25 && i <= 27       ? PRINAX_ERROR_ARGUMENT
                                                                      : PRINAX_OK;
            EXPECT_EQ(batch.statuses[i], expected) << i;
            if (expected == PRINAX_OK)
                EXPECT_TRUE(batch.accepts(i));
            else
                EXPECT_TRUE(batch.counts[i] == 0 && batch.ranks[i] == 0 &&
                            std::ranges::all_of(batch.figures(i), [](double v) { return v != v; }));
        }
    }
}

TEST(Batch, AVarianceTooLargeForAFloat32OutputIsABadProblem) {
    const Array x(stacked(b_stacked(), times(b_stacked(), 1e19)), Type::float32);
    View problems = input(x);
    problems.rows = 4;
    prinax_view_stacked(&problems, &problems, 2, 12);
    Array variances(2, 3, Type::float32);
    const View out = output(variances);
    prinax_batch_results results{};
    results.variances = out;
    EXPECT_TRUE(
        bad_data(prinax_fit_batch(problems, nullptr, &results), {"problem 1", "variances"}));
    EXPECT_EQ(variances(0, 0), 588);
    EXPECT_TRUE(std::isnan(variances(1, 0)));
}

TEST(Batch, ARuleKeepsWhatStandsAboveTheNoiseAndMayKeepNone) {
    Random random(3);
    for (const Size p : {Size{12}, many_columns}) {
        const auto with_signal = [&](Size count) {
            Vector values(p, 1);
            std::fill_n(values.begin(), count, 10);
            return with_means(with_spectrum(100, p, values, random), 5);
        };
        const std::vector<Matrix> problems{with_signal(2), with_signal(0), Matrix(100, p, 7)};
        for (const prinax_rule rule : {PRINAX_RULE_GAVISH_DONOHO, PRINAX_RULE_PARALLEL}) {
            const FittedBatch batch(problems, {.rule = rule});
            EXPECT_TRUE(batch.accepts_all());
            EXPECT_EQ(batch.counts, (std::vector{2, 0, 0}));
        }
    }
    const FittedBatch unsuited(ordinary_problems(2, 3, 4), {.rule = PRINAX_RULE_MLE});
    EXPECT_EQ(unsuited.failures, 2);
}

TEST(Batch, AScaledColumnThatVariesOnlyByRoundingIsConstant) {
    Matrix x = with_constant_column(ordinary_data(9, 3), 1, 1);
    x(4, 1) += 0x1p-52;
    const FittedBatch batch({x}, {.scale = true});
    EXPECT_TRUE(batch.accepts_all());
    EXPECT_EQ(batch.ranks[0], 2);
}

TEST(Batch, MasksAndGapsAreTreatedAsInAFit) {
    Matrix holed = stacked(b_stacked(), Matrix(1, 3));
    holed(4, 0) = NAN;
    const FittedBatch dropped({holed}, {.missing = PRINAX_MISSING_DROP});
    EXPECT_TRUE(near(dropped.axes.values(), transposed(b_axes()), 1e-14));
    EXPECT_TRUE(FittedBatch({with_constant_column(ordinary_data(9, 4), 0, NAN)},
                            {.components = 2, .column_weights = {0, 1, 2, 1}})
                    .accepts_all());
}

TEST(Batch, WritesStacksOfAnyStridesFromListsThatCountFromOne) {
    const Array x(b_stacked());
    const std::int32_t index[] = {1, 2, 3, 4, -9, 4, 3, 2, 1};
    View problems{}, scores{};
    prinax_view_indexed(&problems, input(x), 2, 4, index, 5, PRINAX_INT32, 1);
    float values[2][3][4] = {};
    prinax_view_output(&scores, values[1], PRINAX_FLOAT32, 4, 3, 1, 4);
    prinax_view_stacked(&scores, &scores, 2, -12);
    prinax_batch_results results{};
    results.scores = scores;
    require_ok(prinax_fit_batch(problems, nullptr, &results));
    EXPECT_TRUE(
        near(tabulate(4, 3, [&](Size r, Size c) { return values[1][c][r]; }), b_scores(), 0));
    EXPECT_TRUE(
        near(tabulate(4, 3, [&](Size r, Size c) { return values[0][c][3 - r]; }), b_scores(), 0));
}

TEST(Batch, RefusesBadArgumentsBeforeAnyWork) {
    Array x(b_stacked(2)), small(3, 3);
    prinax_batch_results results{};
    View view{};
    const auto call = [&](const Settings& settings = {}) {
        return prinax_fit_batch(view, make_options(settings).get(), &results);
    };
    const std::int64_t index[] = {0, 1, 2, 3, 8, 5};
    prinax_view_indexed(&view, input(x), 2, 3, index, 3, PRINAX_INT64, 0);
    EXPECT_TRUE(bad_argument(call(), {"the index 8, at place 1 of problem 1", "0 to 7"}));
    prinax_view_indexed(&view, input(x), 1, 3, index, 3, PRINAX_INT64, 1);
    EXPECT_TRUE(bad_argument(call(), {"the index 0"}));
    prinax_view_indexed(&view, input(x), 1, 3, nullptr, 3, PRINAX_INT64, 0);
    EXPECT_TRUE(bad_argument(call(), {"null indices"}));
    const std::int64_t falling[] = {0, 5, 4};
    prinax_view_ragged(&view, input(x), 2, 4, index, falling, PRINAX_INT64, 0);
    EXPECT_TRUE(bad_argument(call(), {"offsets fall from 5 to 4"}));
    prinax_view_ragged(&view, input(x), 1, 4, index, falling, PRINAX_INT64, 0);
    EXPECT_TRUE(bad_argument(call(), {"must run from 0 to 4"}));
    view = input(x);
    EXPECT_TRUE(bad_argument(call(), {"not a batch"}));

    View first = input(x);
    first.rows = 4;
    prinax_view_stacked(&view, first, -1, 12);
    EXPECT_TRUE(bad_argument(call(), {"-1 problems"}));
    prinax_view_stacked(&view, first, 2, 12);
    EXPECT_TRUE(bad_argument(try_fit(view), {"is a batch"}));
    EXPECT_TRUE(bad_argument(call({.components = 4}), {"components is 4"}));
    EXPECT_TRUE(bad_argument(call({.ddof = 4}), {"too few rows"}));
    EXPECT_TRUE(bad_argument(call({.row_weights = {1, 1, 1, 1}}), {"row weights"}));
    View out = output(small);
    results.axes = out;
    EXPECT_TRUE(bad_argument(call(), {"axes has shape 3 x 3, but must be 6 x 3"}));
    prinax_view_stacked(&out, output(small), 2, 3);
    EXPECT_TRUE(bad_argument(call(), {"axes", "overlap"}));
    out = output(x);
    results = {};
    results.projection = out;
    EXPECT_TRUE(bad_argument(call(), {"projection overlaps the input"}));
    EXPECT_EQ(results.failures, 0);

    results = {};
    prinax_view_stacked(&view, first, 0, 12);
    EXPECT_EQ(call(), PRINAX_OK);
}

TEST(Batch, ItsProgressCallbackCanCancelIt) {
    const Array x(b_stacked());
    View view{};
    prinax_view_stacked(&view, input(x), 100'000, 0);
    const Options options = make_options({.threads = 1});
    const prinax_progress stop_halfway = [](void*, std::int32_t, double done) -> std::int32_t {
        return done >= 0.5;
    };
    require_ok(prinax_options_set_progress(options.get(), stop_halfway, nullptr));
    std::vector<std::int32_t> ranks(100'000, -1);
    prinax_batch_results results{};
    results.ranks = ranks.data();
    EXPECT_EQ(prinax_fit_batch(view, options.get(), &results), PRINAX_ERROR_CANCELLED);
    EXPECT_EQ(ranks.front(), 3);
    EXPECT_EQ(ranks.back(), -1);
}

} // namespace
} // namespace tests
