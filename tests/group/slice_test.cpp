// Models of a column split, after saving and loading.
#include <cmath>

#include "group/parts.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

constexpr Size n = 12, p = 30, k = 4;

Job snapshots(const Cut& cut = {1, 1, 1}, Settings settings = {}, Size seed = 1) {
    settings.components = k;
    return {with_means(ordinary_data(n, p, seed), 1e3), PRINAX_SPLIT_COLUMNS, cut, settings};
}

Job with_rows(Job job, const Matrix& x) {
    job.x = x;
    return job;
}

Outcomes transform_parts(const Job& job, const Outcomes& fitted, const Change& change = {}) {
    return on_ranks(job.size(), transforming(job, fitted, k, PRINAX_WHITEN_AS_FITTED, change));
}

void expect_scores(const Job& job, const Matrix& rows, Size components, prinax_whitening whitening,
                   const Change& change = {}) {
    SCOPED_TRACE(testing::Message() << job);
    const Outcomes fitted = fit_parts(job);
    const Outcomes outcomes = on_ranks(
        job.size(), transforming(with_rows(job, rows), fitted, components, whitening, change));
    for (const Outcome& outcome : outcomes) {
        ASSERT_EQ(outcome.status, PRINAX_OK) << outcome.sentence;
        EXPECT_EQ(outcome.scores, outcomes[0].scores);
    }
    const bool whitened =
        whitening == PRINAX_WHITEN_AS_FITTED ? job.settings.whiten : whitening == PRINAX_WHITEN_YES;
    EXPECT_TRUE(Oracle(job.x, job.type, job.settings)
                    .accepts_scores(whole_model(job, fitted).get(), rounded(rows, job.type),
                                    scores_in(outcomes[0].scores, rows.rows(), job.type),
                                    whitened));
}

TEST(Slices, GiveEveryRankTheScoresOfNewRows) {
    for (Size cut = 0; cut < cut_count; ++cut)
        expect_scores(snapshots(cut_number(cut), {.scale = cut % 2 == 0, .whiten = cut > 2}),
                      row_range(with_means(ordinary_data(9, p, 2), 1e3), 0, 1 + cut), 1 + cut % k,
                      static_cast<prinax_whitening>(cut % 3));
}

TEST(Slices, TransformSparseRowsReadersAndFloat32) {
    const Matrix rows = sparse_counts(6, p, 0.4);
    expect_scores(snapshots(), rows, k, PRINAX_WHITEN_NO, make_sparse);
    Job job = snapshots({0, 2, 1});
    job.type = Type::float32;
    expect_scores(job, rows, k, PRINAX_WHITEN_YES, make_reader);
}

TEST(Slices, TransformNoRows) {
    const Job job = snapshots();
    for (const Outcome& outcome : transform_parts(with_rows(job, Matrix(0, p)), fit_parts(job)))
        EXPECT_EQ(outcome.status, PRINAX_OK) << outcome.sentence;
}

TEST(Slices, NeverLookAtMaskedColumnsOfNewRows) {
    std::vector<double> weights(p, 2);
    weights[p - 3] = 0;
    expect_scores(snapshots({1, 1}, {.column_weights = weights}),
                  with_constant_column(ordinary_data(5, p, 2), p - 3, NAN), k, PRINAX_WHITEN_NO);
}

const Matrix some_scores{{1, -2, 0.5, 3}, {0, 4, -1, 0.25}, {-2, 1, 1, 1}};

// With tiny noise, the row with two values cannot be solved by the normal equations.
TEST(Slices, ScoreRowsWithGapsAsTheWholeModelDoes) {
    for (const Real noise : {1.0, 1e-6}) {
        Job job = snapshots({1, 1, 1}, {.missing = PRINAX_MISSING_DROP});
        Random random(1);
        const Matrix signal = random.normal(n, k) * random.normal(k, p);
        job.x =
            tabulate(n, p, [&](Size i, Size j) { return signal(i, j) + noise * random.normal(); });
        Matrix rows = rounded(rows_of(job.x, std::vector<Size>{0, 1, 2}), job.type);
        for (Size j = 0; j < p / 3; ++j) rows(0, j) = NAN;
        for (Size j = 1; j < p - 1; ++j) rows(2, j) = NAN;
        const Matrix expected = transform(fit(job.x, job.settings).get(), Array(rows)).values();
        for (const Outcome& outcome : transform_parts(with_rows(job, rows), fit_parts(job))) {
            ASSERT_EQ(outcome.status, PRINAX_OK) << outcome.sentence;
            EXPECT_TRUE(near(scores_in(outcome.scores, 3, job.type).values(), expected, 1e-9));
        }
    }
}

TEST(Slices, RebuildTheirOwnColumnsAlone) {
    const Job job = snapshots({2, 0, 1}, {.scale = true});
    const Outcomes fitted = fit_parts(job);
    const Matrix whole = Oracle(job.x, job.type, job.settings)
                             .rows_with(some_scores, whole_model(job, fitted).get());
    for (int rank = 0; rank < job.size(); ++rank) {
        const Part expected(with_rows(job, whole), rank);
        Array x(3, expected.values.columns());
        require_ok(prinax_inverse_transform(model_in(fitted[rank]).get(), input(Array(some_scores)),
                                            output(x), 0, PRINAX_WHITEN_NO, 1));
        EXPECT_TRUE(near(x.values(), expected.values.values(), 1e-9));
    }
}

TEST(Slices, AreRefusedByLocalCallsThatNeedWholeRows) {
    const Job job = snapshots();
    const Model owner = model_in(fit_parts(job)[1]);
    const prinax_model* const slice = owner.get();
    Part part(job, 1);
    const View x = *part.x, scores = *part.scores_view;
    Array rows(n, p / 3), column(n, 1), square(p / 3, p / 3), rotation(reference::identity(k));
    const auto refusal = [](prinax_status status) { return bad_argument(status, {"slice"}); };
    EXPECT_TRUE(refusal(prinax_transform(slice, x, scores, 0, PRINAX_WHITEN_NO, 1)));
    EXPECT_TRUE(refusal(prinax_project(slice, x, output(rows), 0, 1)));
    EXPECT_TRUE(refusal(prinax_diagnose(slice, x, nullptr, output(column), nullptr, 0, 1)));
    EXPECT_TRUE(refusal(prinax_contributions(slice, x, PRINAX_SHARE_Q, output(rows), 0, 1)));
    EXPECT_TRUE(refusal(prinax_log_likelihood(slice, x, output(column), 1)));
    EXPECT_TRUE(refusal(prinax_model_precision(slice, output(square), 1)));
    EXPECT_TRUE(refusal(prinax_transform_rotated(slice, x, input(rotation), scores, 1)));
    EXPECT_TRUE(refusal(prinax_model_varimax(slice, 0, output(rotation), nullptr, nullptr, 0, 1)));
}

TEST(Slices, MustBeThoseOfOneFitInOrder) {
    const Job job = snapshots();
    const Outcomes own = fit_parts(job), other = fit_parts(snapshots({1, 1, 1}, {}, 2));
    const Outcome whole{.model =
                            saved(fit(leading_columns(job.x, p / 3), {.components = k}).get())};
    for (const Outcomes& slices : {Outcomes{own[1], own[0], own[2]},
                                   {own[0], own[0], own[2]},
                                   {own[0], other[1], own[2]},
                                   {own[0], whole, own[2]}})
        EXPECT_TRUE(refused_by_all(transform_parts(job, slices), PRINAX_ERROR_ARGUMENT, {}));

    const Job fewer{leading_columns(job.x, 20), job.split, {1, 1}};
    EXPECT_TRUE(refused_by_all(transform_parts(fewer, own), PRINAX_ERROR_ARGUMENT, {"slice"}));
    EXPECT_TRUE(refused_by_all(transform_parts(job, {own[0], own[1], {}}), PRINAX_ERROR_ARGUMENT,
                               {"model"}));
}

TEST(Slices, NameABadValueByItsPlaceInTheWholeRow) {
    const Job job = snapshots();
    Job spoiled = job;
    spoiled.x(7, 25) = NAN;
    EXPECT_TRUE(refused_by_all(transform_parts(spoiled, fit_parts(job)), PRINAX_ERROR_DATA,
                               {"NaN", "row 7, column 25"}));
}

TEST(Slices, ShareOneRanksBadArgument) {
    const Job job = snapshots();
    const Outcomes fitted = fit_parts(job);
    const std::vector<Change> mistakes{
        [](Part& part) { part.x.reset(); }, [](Part& part) { part.scores_view.reset(); },
        [](Part& part) { --part.x->columns; },
        [](Part& part) { --part.x->rows, --part.scores_view->rows; },
        [](Part& part) { --part.settings.components, --part.scores_view->columns; }};
    for (const Change& mistake : mistakes)
        EXPECT_TRUE(refused_by_all(transform_parts(job, fitted, on_rank(1, mistake)),
                                   PRINAX_ERROR_ARGUMENT, {}))
            << "mistake " << &mistake - mistakes.data();
}

} // namespace
} // namespace tests
