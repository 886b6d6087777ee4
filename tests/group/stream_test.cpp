// Solving for the rows of all ranks' streams.
#include <cmath>

#include "group/parts.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

constexpr Size n = 60, p = 9;

Outcomes solve_parts(const Job& job, const Change& change = {}) {
    return on_ranks(job.size(), solving(job, change));
}

void expect_solved(const Matrix& x, const Settings& settings = {}, Type type = Type::float64) {
    for (Size cut = 0; cut < cut_count; ++cut) {
        const Job job{x, PRINAX_SPLIT_ROWS, cut_number(cut), settings, type};
        EXPECT_TRUE(accepted(job, solve_parts(job)));
    }
}

TEST(GroupStreams, GiveTheModelOfAllTheRows) {
    expect_solved(ordinary_data(n, p));
    expect_solved(ordinary_data(n, p), {.components = 2, .scale = true}, Type::float32);
    expect_solved(ordinary_data(5, p), {.center = false});
    expect_solved(with_constant_column(ordinary_data(n, p), 2, 0.1), {.fraction = 0.9});
}

TEST(GroupStreams, ResolveIllConditionedAndDriftingRows) {
    Random random(1);
    expect_solved(with_spectrum(n, p, geometric(p, 1e11), random));
    expect_solved(with_means(ordinary_data(n, p), 1e11));
    expect_solved(with_drift(ordinary_data(n, p), 1e8));
}

TEST(GroupStreams, TakeWeightsAndMasks) {
    Random random(2);
    std::vector<double> weights = real_weights(p, 1, random);
    weights[4] = 0;
    expect_solved(with_constant_column(ordinary_data(n, p), 4, NAN),
                  {.row_weights = whole_weights(n, random), .column_weights = weights});
}

TEST(GroupStreams, ShareOneRanksBadArgument) {
    const Job job{ordinary_data(n, p), PRINAX_SPLIT_ROWS};
    const std::vector<Change> mistakes{
        [](Part& part) { part.x.reset(); }, [](Part& part) { part.model = nullptr; },
        [](Part& part) { part.values = Array(ordinary_data(4, p + 1)); },
        [](Part& part) { part.settings.column_weights.assign(p, 2); },
        [](Part& part) { part.settings.components = 2; }};
    for (const Change& mistake : mistakes)
        for (const int rank : {0, 2})
            EXPECT_TRUE(
                refused_by_all(solve_parts(job, on_rank(rank, mistake)), PRINAX_ERROR_ARGUMENT, {}))
                << "mistake " << &mistake - mistakes.data() << " on rank " << rank;
}

TEST(GroupStreams, NeedMoreRowsThanDdofInAll) {
    for (const Size rows : {0, 1})
        EXPECT_TRUE(refused_by_all(solve_parts({Matrix(rows, p, 1), PRINAX_SPLIT_ROWS}),
                                   PRINAX_ERROR_ARGUMENT, {"row"}));
}

} // namespace
} // namespace tests
