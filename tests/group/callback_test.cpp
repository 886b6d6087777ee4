// What a group's callbacks are given, and what happens when they fail.
#include "group/parts.hpp"
#include "group/threads.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

Traffic traffic_of(int size, const Work& work) {
    Traffic traffic;
    for (const Outcome& outcome : on_threads(size, work, &traffic))
        EXPECT_EQ(outcome.status, PRINAX_OK) << outcome.sentence;
    return traffic;
}

// The formulas of docs/mpi.md, in doubles. `order` is p for split rows, and n for split columns.
constexpr Size order = 60;

Size bookkeeping(Size ranks) { return 16 * order + 20 * ranks + 300; }

Job job_of(const Matrix& tall, prinax_split split, Size ranks, Size k) {
    return {split == PRINAX_SPLIT_ROWS ? tall : transposed(tall),
            split,
            Cut(ranks, 1),
            {.components = k}};
}

Size doubles_in(const Job& job, const Work& work) { return traffic_of(job.size(), work).bytes / 8; }

void expect_traffic(Size doubles, Size least, Size more) {
    EXPECT_GE(doubles, least);
    EXPECT_LE(doubles, least + more);
}

TEST(GroupTraffic, IsAMatrixAndItsVectorsHoweverLongTheData) {
    const Matrix small = ordinary_data(80, order), large = stacked(stacked(small, small), small);
    for (const prinax_split split : both_splits)
        for (const auto& [ranks, k] : {std::pair(2, 1), {4, 30}, {24, 10}}) {
            const Job job = job_of(small, split, ranks, k), longer = job_of(large, split, ranks, k);
            const Size doubles = doubles_in(job, fitting(job));
            expect_traffic(doubles, order * order + order * k,
                           bookkeeping(ranks) + (split == PRINAX_SPLIT_ROWS ? 0 : 2 * k * k));
            EXPECT_EQ(doubles_in(longer, fitting(longer)), doubles);
        }
}

TEST(GroupTraffic, OfStreamsIsThatOfSplitRows) {
    const Job job = job_of(ordinary_data(200, order), PRINAX_SPLIT_ROWS, 3, 5);
    expect_traffic(doubles_in(job, solving(job)), order * order + order * 5, bookkeeping(3));
}

TEST(GroupTraffic, GrowsByAFewMatricesForARefinementAndNullAxes) {
    Random random(1);
    const Matrix x = with_spectrum(90, order, geometric(order, 1e20), random);
    for (const prinax_split split : both_splits) {
        const Job job = job_of(x, split, 3, order);
        const bool by_rows = split == PRINAX_SPLIT_ROWS;
        const Size passes = prinax_model_passes(model_in(fit_parts(job)[0]).get());
        const Size refinements = passes - (by_rows ? 1 : 2), square = order * order;
        EXPECT_GE(refinements, 1);
        expect_traffic(doubles_in(job, fitting(job)), 2 * square,
                       bookkeeping(3) + 4 * square * refinements + (by_rows ? 0 : 6 * square));
    }
}

TEST(GroupTraffic, OfATransformIsItsScoresThereAndBack) {
    const Job job = job_of(ordinary_data(80, order), PRINAX_SPLIT_COLUMNS, 3, 20);
    expect_traffic(doubles_in(job, transforming(job, fit_parts(job), 15)), 2 * order * 15,
                   20 * 3 + 300);
}

// Breaks each collective in turn, on both ranks or on one.
void expect_every_breakdown_reported(const Work& work) {
    const Size calls = traffic_of(2, work).calls;
    for (Size call = 0; call < calls; ++call) {
        const std::array<std::optional<int>, 3> ranks{std::nullopt, 0, 1};
        EXPECT_TRUE(refused_by_all(on_threads(2, work, nullptr, {call, ranks[call % 3]}),
                                   PRINAX_ERROR_IO, {"collective"}))
            << "in collective " << call << " of " << calls;
    }
}

TEST(GroupCallbacks, MayFailAtAnyPointOfAnyCall) {
    Random random(1);
    const Job rows{with_spectrum(12, 4, geometric(4, 1e9), random), PRINAX_SPLIT_ROWS, {1, 1}};
    const Job columns{transposed(rows.x), PRINAX_SPLIT_COLUMNS, {1, 1}};
    expect_every_breakdown_reported(fitting(rows));
    expect_every_breakdown_reported(fitting(columns));
    expect_every_breakdown_reported(solving(rows));
    expect_every_breakdown_reported(transforming(columns, fit_parts(columns), 2));
}

TEST(GroupCallbacks, AGroupThatCannotWorkIsRefusedBeforeAnyIsCalled) {
    const auto reduce = [](void*, double*, int64_t) -> int32_t { return 1; };
    const auto broadcast = [](void*, void*, int64_t, int32_t) -> int32_t { return 1; };
    const Array x(b_stacked());
    prinax_model* model = nullptr;
    const auto fit_in = [&](const prinax_group* group) {
        return prinax_group_fit(group, PRINAX_SPLIT_ROWS, input(x), nullptr, &model, nullptr);
    };
    EXPECT_TRUE(bad_argument(fit_in(nullptr), {"group"}));
    for (const prinax_group& group : {prinax_group{0, 0, nullptr, reduce, reduce, broadcast},
                                      {2, 2, nullptr, reduce, reduce, broadcast},
                                      {-1, 2, nullptr, reduce, reduce, broadcast},
                                      {0, 2, nullptr, nullptr, reduce, broadcast},
                                      {0, 2, nullptr, reduce, nullptr, broadcast},
                                      {0, 2, nullptr, reduce, reduce, nullptr}})
        EXPECT_TRUE(bad_argument(fit_in(&group), {"group"}));
}

TEST(GroupCallbacks, RanksThatMakeDifferentCallsAllFail) {
    const Job job{ordinary_data(12, 4), PRINAX_SPLIT_COLUMNS, {1, 1}};
    const Work transform = transforming(job, fit_parts(job), 2);
    const Outcomes outcomes = on_threads(
        2, [&](const Rank& rank) { return (rank.number == 0 ? fitting(job) : transform)(rank); });
    EXPECT_TRUE(refused_by_all(outcomes, PRINAX_ERROR_ARGUMENT, {}));
}

} // namespace
} // namespace tests
