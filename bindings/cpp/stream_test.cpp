#include <array>
#include <unistd.h>

#include "cases.hpp"

namespace {

using namespace cases;
using prinax::Index, prinax::Status, prinax::Stream;

TEST(Stream, RowsOneAtATimeGiveTheBatchResult) {
    Stream stream(3);
    const RowMajor x = b();
    for (Index i = 0; i < 4; ++i) {
        stream.push_row(std::span(&x(i, 0), 3));
        stream.push(x.topRows(0));
    }
    EXPECT_EQ(stream.rows(), 4);
    EXPECT_EQ(stream.columns(), 3);
    expect_b(stream.solve());
    EXPECT_EQ(stream.solve({.fraction = 0.9}).components(), 2);
}

TEST(Stream, MergingCountsTheShiftBetweenMeans) {
    const MatrixXd x = b().replicate(12500, 1);
    Stream first(3), second(3);
    first.push(x);
    second.push((x.rowwise() + Eigen::RowVector3d(4, 6, 12)).cast<float>().eval());
    first.merge(second);
    const prinax::Model model = first.solve({.ddof = 0});
    EXPECT_TRUE(near(model.means(), {2, 3, 6}, 1e-4));
    EXPECT_TRUE(near(model.variances(), {490, 196, 49}, 1e-2));
    EXPECT_EQ(first.rows(), 100000);
}

TEST(Stream, WeightsCountRows) {
    Stream stream(3);
    stream.push(b(), std::array{2.0, 2.0, 2.0, 0.0});
    stream.push_row(std::array{6, -19, -17}, 2);
    EXPECT_TRUE(near(stream.solve({.ddof = 4}).variances(), {882, 392, 98}));
    expect_error(Status::argument, "weights has 1 values, but needs 4",
                 [&] { stream.push(b(), std::array{1.0}); });
}

TEST(Stream, MaskedColumnsMayHoldAnything) {
    Stream stream(4, {.column_weights = {1, 1, 1, 0}});
    stream.push(b_and(NAN));
    EXPECT_TRUE(near(stream.solve({.components = 3}).singular_values(), {42, 28, 14}));
}

TEST(Stream, CopiesAndCheckpointsResume) {
    Stream stream(3);
    stream.push(b().topRows(2));
    const auto path = testing::TempDir() + "prinax-stream-" + std::to_string(getpid());
    stream.save(path);
    std::array copies{stream, Stream::load(path), Stream::from_bytes(stream.to_bytes())};
    std::filesystem::remove(path);
    for (Stream& copy : copies) {
        copy.push(b().bottomRows(2));
        expect_b(copy.solve());
    }
    EXPECT_EQ(stream.rows(), 2);
}

TEST(Stream, OfBoundedRankKeepsScoresAndIsCutAndJoined) {
    Stream stream(3, {.max_rank = 3, .keep_scores = true});
    stream.push(b());
    const std::array slices{stream.slice(0, 1), stream.slice(1, 2)};
    EXPECT_EQ(slices[1].max_rank(), 3);
    EXPECT_EQ(slices[1].first_column(), 1);
    EXPECT_EQ(slices[1].whole_columns(), 3);
    const prinax::Model model = Stream::join(slices).solve();
    expect_b(prinax::Model::join(std::array{model.slice(0, 2), model.slice(2, 1)}));
    EXPECT_TRUE(near(model.stream_scores(), {21, 14, 7, 21, -14, -7, -21, 14, -7, -21, -14, 7}));
    EXPECT_LT(model.variance_bound(), 1e-20);
}

TEST(Stream, ARejectedBatchChangesNothing) {
    Stream stream(3);
    stream.push(b());
    MatrixXd bad = b();
    bad(2, 1) = NAN;
    expect_error(Status::data, "row 2, column 1", [&] { stream.push(bad); });
    expect_b(stream.solve());
}

} // namespace
