// A group's fit meets the contract of a fit in one place, however the matrix is cut.
#include <cmath>

#include "group/parts.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

struct Shape {
    Size n, p;
};
constexpr std::array<Shape, 2> tall_and_wide{{{41, 11}, {10, 37}}};

std::vector<double> ramp(Size count, double first, double step) {
    std::vector<double> values(count);
    for (Size j = 0; j < count; ++j) values[j] = first + step * double(j);
    return values;
}

TEST(Group, MeetsTheContractOnEveryCutAndRoute) {
    for (const auto [n, p] : tall_and_wide) {
        const Matrix x = ordinary_data(n, p);
        for (const prinax_split split : both_splits)
            for (const prinax_route route : all_routes)
                for (Size cut = 0; cut < cut_count; ++cut) {
                    const Job job{x, split, cut_number(cut), {.components = cut, .route = route}};
                    EXPECT_TRUE(accepted(job, fit_parts(job)));
                }
    }
}

TEST(Group, TakesMoreRanksThanRowsOrColumns) {
    for (const auto [n, p] : {Shape{2, 1}, {2, 3}, {3, 2}, {9, 1}, {2, 9}})
        expect_group_contract(ordinary_data(n, p));
}

TEST(Group, TakesOrdersThatNeedTheBlockedKernels) {
    expect_group_contract(ordinary_data(190, 50), {.components = 5});
    expect_group_contract(ordinary_data(52, 170), {.components = 5}, Type::float32);
}

// The passes tell the arithmetic: float32 sums of these values need one more, to check them.
TEST(Group, TakesTheRouteAndTheArithmeticOfAnArray) {
    Random random(2);
    const Matrix x = with_spectrum_by_rotations(3000, 260, geometric(260, 30), random);
    const Job job{x, PRINAX_SPLIT_ROWS, {2, 1}, {.components = 200}, Type::float32};
    const Model whole = fit(input(Array(x, job.type)), job.settings);
    const Model split = model_in(fit_parts(job)[0]);
    EXPECT_EQ(prinax_model_passes(whole.get()), 2);
    EXPECT_EQ(prinax_model_passes(split.get()), 2);
    EXPECT_EQ(prinax_model_route(split.get()), prinax_model_route(whole.get()));
}

TEST(Group, TakesEveryType) {
    for (const auto [n, p] : tall_and_wide) {
        const Matrix x = ordinary_data(n, p);
        expect_group_contract(x, {}, Type::float32);
        for (const Type type : narrow_types) expect_group_contract(filling(type, x), {}, type);
    }
}

TEST(Group, KeepsTheWeakerContractIfTheRanksTypesDiffer) {
    for (const auto [n, p] : tall_and_wide)
        for (const prinax_split split : both_splits)
            for (const Type type : all_types) {
                const Job job{rounded(filling(Type::int16, ordinary_data(n, p)), Type::int16),
                              split,
                              {1, 1, 1},
                              {},
                              type};
                const Change narrowed = [](Part& part) {
                    part.values = Array(part.values.values(), Type::int16);
                    part.x = input(part.values);
                };
                EXPECT_TRUE(accepted(job, fit_parts(job, on_rank(0, narrowed))));
            }
}

TEST(Group, ResolvesEverySpectrumOfTheCatalogue) {
    Random random(1);
    for (const auto [n, p] : tall_and_wide)
        for (const auto& [name, values] : catalogue_of_spectra(std::min(n, p))) {
            SCOPED_TRACE(name);
            expect_group_contract(with_spectrum(n, p, values, random));
        }
}

TEST(Group, ResolvesIllConditionedFloat32) {
    Random random(2);
    for (const auto [n, p] : tall_and_wide)
        expect_group_contract(with_spectrum(n, p, geometric(std::min(n, p), 1e6), random), {},
                              Type::float32);
}

TEST(Group, LosesNothingToHugeMeans) {
    for (const auto [n, p] : tall_and_wide) {
        expect_group_contract(with_means(ordinary_data(n, p), 1e12));
        expect_group_contract(with_means(ordinary_data(n, p), 1e4), {}, Type::float32);
    }
}

TEST(Group, LosesNothingWhenTheRanksMeansDifferWidely) {
    for (const auto [n, p] : tall_and_wide) {
        const Matrix half = ordinary_data(n / 2, p);
        expect_group_contract(stacked(with_means(half, 1e9), with_means(times(half, 2), -3e8)));
        expect_group_contract(with_drift(ordinary_data(n, p), 1e7));
        expect_group_contract(with_outlier(ordinary_data(n, p), 0, 1e8));
    }
}

TEST(Group, TakesDataNearOverflowAndUnderflow) {
    for (const auto [n, p] : tall_and_wide) {
        const Matrix half = ordinary_data(n / 2, p);
        for (const Real size : {1e150L, 1e-150L, 1e-200L})
            expect_group_contract(times(ordinary_data(n, p), size));
        expect_group_contract(stacked(times(half, 1e-150L), times(half, 1e150L)));
        expect_group_contract(times(ordinary_data(n, p), 1e200L), {.scale = true});
    }
}

TEST(Group, ScalesColumnsOfAnySize) {
    Random random(3);
    for (const auto [n, p] : tall_and_wide) {
        const Matrix x = with_column_sizes(ordinary_data(n, p), 30, random);
        expect_group_contract(x);
        expect_group_contract(x, {.scale = true, .ddof = 0, .whiten = true});
    }
}

TEST(Group, TakesTheCallersCentreAndScalesOrNone) {
    for (const auto [n, p] : tall_and_wide) {
        const Matrix x = ordinary_data(n, p);
        expect_group_contract(x, {.center = false});
        expect_group_contract(x, {.center_vector = ramp(p, -3, 0.5), .scale = true});
        expect_group_contract(x, {.scale_vector = ramp(p, 0.25, 0.5)});
    }
}

TEST(Group, WeightsRows) {
    Random random(4);
    for (const auto [n, p] : tall_and_wide) {
        const Matrix x = with_means(ordinary_data(n, p), 1e6);
        expect_group_contract(x, {.row_weights = whole_weights(n, random)});
        expect_group_contract(x, {.row_weights = std::vector(n, 0.01)});
        expect_group_contract(
            x, {.scale = true, .ddof = 0, .row_weights = real_weights(n, 3, random)});
    }
}

TEST(Group, LeavesOutARankWhoseRowsAllWeighNothing) {
    Random random(5);
    for (const auto [n, p] : tall_and_wide) {
        Matrix x = ordinary_data(n, p);
        std::vector<double> weights = whole_weights(n, random);
        for (Size i = 0; i < (n + 1) / 2; ++i) {
            x = with_constant_row(x, i, rubbish(i));
            weights[i] = 0;
        }
        expect_group_contract(x, {.components = 3, .row_weights = weights});
    }
}

TEST(Group, WeightsColumns) {
    Random random(6);
    for (const auto [n, p] : tall_and_wide)
        for (const bool scale : {false, true})
            expect_group_contract(ordinary_data(n, p),
                                  {.scale = scale, .column_weights = real_weights(p, 2, random)});
}

TEST(Group, NeverLooksAtMaskedColumnsEvenIfARankHasNoOthers) {
    for (const auto [n, p] : tall_and_wide) {
        Matrix x = ordinary_data(n, p);
        std::vector<double> weights = ramp(p, 1, 0.1);
        for (Size j = 0; j < (p + 1) / 2; ++j) {
            x = with_constant_column(x, j, j == 0 ? NAN : rubbish(j));
            weights[j] = 0;
        }
        expect_group_contract(x, {.column_weights = weights});
        expect_group_contract(x, {.components = 2, .scale = true, .column_weights = weights},
                              Type::float64, make_reader);
    }
}

TEST(Group, DropsRowsWithAGapOnAnyRankAndMasksColumnsWithNoValues) {
    for (const auto [n, p] : tall_and_wide)
        for (const double gap : {double{NAN}, 9.97e36}) {
            Matrix x = with_constant_column(ordinary_data(n, p), 0, gap);
            x = with_constant_column(x, p - 2, gap);
            x(0, p - 1) = x(n - 1, 1) = x(3, 1) = x(3, p - 1) = gap;
            const Settings settings{.missing = PRINAX_MISSING_DROP, .fill_value = gap};
            expect_group_contract(x, settings);
            expect_group_contract(x, settings, Type::float32, make_reader);
        }
}

TEST(Group, KeepsAColumnThatHasNoValuesOnOneRankAlone) {
    Matrix x = ordinary_data(30, 6);
    for (Size i = 0; i < 10; ++i) x(i, 2) = NAN;
    const Job job{x, PRINAX_SPLIT_ROWS, {1, 1, 1}, {.missing = PRINAX_MISSING_DROP}};
    EXPECT_TRUE(accepted(job, fit_parts(job)));
}

TEST(Group, TakesSparseParts) {
    for (const auto [n, p] : tall_and_wide) {
        const Matrix x = sparse_counts(n, p, 0.3);
        Random random(7);
        expect_group_contract(x, {}, Type::float64, make_sparse);
        expect_group_contract(x, {.components = 3, .center = false}, Type::float32, make_sparse);
        expect_group_contract(x, {.scale = true, .row_weights = whole_weights(n, random)},
                              Type::float64, make_sparse);
    }
}

TEST(Group, TakesReaders) {
    Random random(8);
    for (const auto [n, p] : tall_and_wide)
        expect_group_contract(with_spectrum(n, p, geometric(std::min(n, p), 1e9), random), {},
                              Type::float64, make_reader);
}

TEST(Group, TakesADifferentKindOfViewOnEachRank) {
    for (const auto [n, p] : tall_and_wide)
        expect_group_contract(sparse_counts(n, p, 0.4), {}, Type::float64, [](Part& part) {
            if (part.rank % 3 == 1) make_sparse(part);
            if (part.rank % 3 == 2) make_reader(part);
        });
}

TEST(Group, ChoosesTheCountByAFraction) {
    for (const auto [n, p] : tall_and_wide)
        for (const double fraction : {0.5, 0.97, 1.0})
            expect_group_contract(ordinary_data(n, p), {.fraction = fraction});
}

TEST(Group, EachRuleFindsThreeSignalsInNoise) {
    Random random(9);
    const Matrix signal = with_spectrum(90, 16, {32, 30, 28}, random),
                 noise = random.normal(90, 16);
    const Matrix x = tabulate(90, 16, [&](Size i, Size j) { return signal(i, j) + noise(i, j); });
    for (const prinax_split split : both_splits)
        for (const prinax_rule rule :
             {PRINAX_RULE_MLE, PRINAX_RULE_PARALLEL, PRINAX_RULE_GAVISH_DONOHO}) {
            Job job{x, split, cut_number(rule - 1)};
            const Outcomes outcomes = fit_parts(job, [&](Part& part) {
                require_ok(prinax_options_set_rule(part.options.get(), rule));
            });
            job.settings.components = 3;
            if (split == PRINAX_SPLIT_COLUMNS && rule == PRINAX_RULE_PARALLEL)
                EXPECT_TRUE(refused_by_all(outcomes, PRINAX_ERROR_ARGUMENT, {"parallel analysis"}));
            else
                EXPECT_TRUE(accepted(job, outcomes)) << "rule " << rule;
        }
}

TEST(Group, CallsAColumnConstantOnlyIfItIsSoOnAllRanksTogether) {
    for (const auto [n, p] : {Shape{40, 11}, {12, 37}}) {
        Matrix x = with_constant_column(with_constant_column(ordinary_data(n, p), 0, 0.1), 7, 0);
        for (Size i = 0; i < n; ++i) x(i, 3) = i < n / 2 ? 0.1 : 0.3;
        expect_group_contract(x);
        expect_group_contract(x, {.scale = true});
    }
}

TEST(Group, KeepsNullAxesOrthonormalAcrossSlices) {
    Random random(10);
    for (const auto [n, p] : {Shape{41, 11}, {10, 37}, {9, 9}, {8, 9}}) {
        expect_group_contract(Matrix(n, p, 7), {.whiten = true});
        expect_group_contract(with_few_distinct_rows(ordinary_data(n, p), 3, random));
        expect_group_contract(with_collinear_column(ordinary_data(n, p), p - 1), {.whiten = true});
    }
}

TEST(Group, GivesTheFirstOfTiedEntriesThePositiveSignWhicheverRankHoldsIt) {
    for (const Vector& axis : {Vector{1, -1},
                               {-1, 1},
                               {0.5, -1, 0.2, 1, 1, -1, 0, 1},
                               {0, 0.1, -1, 0.3, 0, 0, 1 + 1e-12L, 0},
                               {0, 0.1, -1, 0.3, 0, 0, 1 + 1e-6L, 0}})
        for (const Size n : {3, 10})
            expect_group_contract(tabulate(n, std::ssize(axis),
                                           [&](Size i, Size j) { return Real(i + 1) * axis[j]; }),
                                  {.components = 1});
}

TEST(Group, GivesTheSameBitsToRanksWithDifferentThreadCounts) {
    for (const auto [n, p] : {Shape{400, 40}, {40, 400}})
        expect_group_contract(
            ordinary_data(n, p), {.components = 6}, Type::float64, [](Part& part) {
                require_ok(prinax_options_set_threads(part.options.get(), 1 + part.rank % 3));
            });
}

TEST(Group, WritesScoresOnlyWhereTheyAreAskedFor) {
    for (const auto [n, p] : tall_and_wide) {
        const Job job{ordinary_data(n, p), PRINAX_SPLIT_COLUMNS};
        const auto no_scores = [](Part& part) { part.scores_view.reset(); };
        EXPECT_TRUE(accepted(job, fit_parts(job, on_rank(0, no_scores))));
        expect_group_contract(job.x, {}, Type::float64, no_scores);

        const Job rows{job.x, PRINAX_SPLIT_ROWS};
        const Outcomes all = fit_parts(rows), some = fit_parts(rows, on_rank(0, no_scores));
        EXPECT_TRUE(accepted(rows, all));
        EXPECT_EQ(some[2].scores, all[2].scores);
    }
}

TEST(Group, KeepsColumnNames) {
    for (const prinax_split split : both_splits) {
        const Job job{b_stacked(2), split, {0, 2, 1}, {.names = {"a", "b", "c"}}};
        const Model model = whole_model(job, fit_parts(job));
        for (Size j = 0; j < 3; ++j)
            EXPECT_STREQ(prinax_model_column_name(model.get(), j), job.settings.names[j]);
    }
}

// The route is taken only on data too large for the reference, so these have a known spectrum.
TEST(Group, FindsAKnownSpectrumOnTheKrylovRoute) {
    constexpr Size k = 3;
    const Vector values = geometric(6, 20);
    Random random(11);
    for (const auto& [n, p, split] :
         {std::tuple(900, 800, PRINAX_SPLIT_ROWS), std::tuple(800, 900, PRINAX_SPLIT_COLUMNS)}) {
        const Matrix centred = with_spectrum(n, p, values, random);
        const Job job{with_means(centred, 5),
                      split,
                      {2, 0, 1},
                      {.components = k, .route = PRINAX_ROUTE_KRYLOV}};
        const Outcomes outcomes = fit_parts(job);
        if (!is_judge()) continue;
        const Model model = whole_model(job, outcomes);
        EXPECT_EQ(prinax_model_route(model.get()), PRINAX_ROUTE_KRYLOV);

        // Orthonormal axes on which the scores have the k largest norms are the principal ones.
        const Matrix axes = axes_of(model.get()), scores = centred * axes;
        EXPECT_TRUE(near(inner_products(axes, axes), reference::identity(k), 1e-9));
        for (Size j = 0; j < k; ++j) {
            const Real exact = values[j] * std::sqrt(Real(n));
            EXPECT_NEAR(prinax_model_singular_values(model.get())[j] / exact, 1, 1e-9);
            EXPECT_NEAR(reference::norm(scores.column(j)) / exact, 1, 1e-9);
        }
        const Size rows = std::ssize(outcomes[0].scores) / k;
        EXPECT_TRUE(near(scores_in(outcomes[0].scores, rows, job.type).values(),
                         row_range(scores, 0, rows), 1e-9));
    }
}

} // namespace
} // namespace tests
