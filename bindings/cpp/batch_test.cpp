#include <array>
#include <cmath>

#include "cases.hpp"

namespace cases {
namespace {

using prinax::Batch;

// B, then twice B.
RowMajor two_problems() { return (RowMajor(8, 3) << b(), 2 * b()).finished(); }

TEST(Batch, FitsAStackIntoTheCallersMatrices) {
    const RowMajor x = two_problems();
    MatrixXd variances(2, 2), axes(4, 3), scores(8, 2), projection(8, 3);
    std::array<std::int32_t, 2> ranks{};
    EXPECT_FALSE(prinax::fit_batch(Batch(std::span(x.data(), 24), 2, 4, 3),
                                   {.variances = variances,
                                    .axes = axes,
                                    .scores = scores,
                                    .projection = projection,
                                    .ranks = ranks},
                                   {.components = 2}));
    EXPECT_TRUE(near(variances, MatrixXd{{1764, 784}, {4 * 1764, 4 * 784}} / 3));
    EXPECT_TRUE(near(axes.bottomRows(2), b_axes().topRows(2)));
    EXPECT_TRUE(near(scores.bottomRows(4), 2 * b_scores().leftCols(2)));
    EXPECT_TRUE(near(projection.topRows(4), b_scores().leftCols(2) * b_axes().topRows(2)));
    EXPECT_EQ(ranks, (std::array{2, 2}));
}

TEST(Batch, PicksRowsByIndex) {
    const RowMajor x = two_problems();
    MatrixXd variances(2, 1);
    const std::vector<int> index{7, 6, 5, 4, 0, 1, 2, 3};
    EXPECT_FALSE(prinax::fit_batch(Batch::indexed(x, index, 4), {.variances = variances},
                                   {.components = 1}));
    EXPECT_TRUE(near(variances, MatrixXd{{4 * 588}, {588}}));
    expect_error(prinax::Status::argument, "8 indices", [&] { Batch::indexed(x, index, 3); });
    expect_error(prinax::Status::argument, "the index 7",
                 [&] { (void)prinax::fit_batch(Batch::indexed(x.topRows(7), index, 4), {}); });
}

TEST(Batch, ReturnsItsBadProblems) {
    const RowMajor x = two_problems();
    const std::vector<std::int64_t> index{0, 1, 2, 3, 4}, offsets{0, 4, 5};
    MatrixXd means(2, 3);
    std::array<std::int32_t, 2> statuses{};
    const auto failures =
        prinax::fit_batch(Batch::ragged(x, index, offsets), {.means = means, .statuses = statuses});
    ASSERT_TRUE(failures);
    EXPECT_EQ(failures->count, 1);
    EXPECT_EQ(failures->first, 1);
    EXPECT_EQ(failures->error.reason(), prinax::Reason::too_few_rows);
    EXPECT_EQ(statuses, (std::array<std::int32_t, 2>{PRINAX_OK, PRINAX_ERROR_ARGUMENT}));
    EXPECT_TRUE(near(means.topRows(1), MatrixXd::Zero(1, 3)));
    EXPECT_TRUE(std::isnan(means(1, 0)));
    expect_error(prinax::Status::argument, "statuses has 2 values, but needs 1",
                 [&] { (void)prinax::fit_batch(Batch(x, 1, 0), {.statuses = statuses}); });
}

} // namespace
} // namespace cases
