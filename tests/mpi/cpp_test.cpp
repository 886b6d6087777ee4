// prinax_mpi.hpp, on four ranks. B has a row for each, and a column for all but the last.
#include <gtest/gtest.h>

#include <cmath>
#include <prinax_mpi.hpp>

#include "mpi/processes.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

namespace mpi = prinax::mpi;
using prinax::Status;

prinax::Matrix<> block_of_b(Size row, Size rows, Size column, Size columns) {
    prinax::Matrix<> block(rows, columns);
    for (Size i = 0; i < rows; ++i)
        for (Size j = 0; j < columns; ++j) block(i, j) = double(b_stacked()(row + i, column + j));
    return block;
}

prinax::Matrix<> own_row() { return block_of_b(world_rank(), 1, 0, 3); }
prinax::Matrix<> own_column() { return block_of_b(0, 4, world_rank(), world_rank() < 3); }

template <class T>
Matrix values_of(const prinax::Matrix<T>& matrix) {
    return tabulate(matrix.rows(), matrix.columns(), matrix);
}

void expect_values_of_b(const prinax::Model& model) {
    EXPECT_TRUE(
        near(row_of(model.singular_values().data(), model.components()), {{42, 28, 14}}, 1e-12));
}

void expect_error(const std::function<void()>& call, Status status, const std::string& sentence) {
    try {
        call();
        ADD_FAILURE() << "nothing was thrown";
    } catch (const prinax::Error& error) {
        EXPECT_EQ(error.status(), status);
        EXPECT_TRUE(std::string(error.what()).starts_with(sentence)) << error.what();
    }
}

TEST(Cpp, FitsSplitRowsWithTheirScores) {
    prinax::Matrix<> scores(1, 3);
    expect_values_of_b(mpi::fit(MPI_COMM_WORLD, mpi::Split::rows, own_row(), {}, scores));
    EXPECT_TRUE(near(values_of(scores), row_range(b_scores(), world_rank(), 1), 1e-12));
}

TEST(Cpp, FitsAndTransformsSplitColumns) {
    const prinax::Model slice = mpi::fit(MPI_COMM_WORLD, mpi::Split::columns, own_column());
    expect_values_of_b(slice);
    EXPECT_EQ(slice.first_column(), world_rank());
    EXPECT_TRUE(
        near(values_of(mpi::transform(MPI_COMM_WORLD, slice, own_column())), b_scores(), 1e-12));
    const auto whitened = mpi::transform<float>(MPI_COMM_WORLD, slice, own_column(),
                                                {.components = 1, .whiten = true});
    EXPECT_TRUE(near(values_of(whitened), times({{1}, {1}, {-1}, {-1}}, std::sqrt(0.75L)), 1e-6));
}

TEST(Cpp, SolvesStreams) {
    prinax::Stream stream(3);
    stream.push(own_row());
    expect_values_of_b(mpi::solve(MPI_COMM_WORLD, stream));
}

TEST(Cpp, OptionsThatOneRankCannotBuildThrowOnAll) {
    const prinax::Options options{.ddof = world_rank() == 2 ? -1.0 : 1.0};
    expect_error([&] { mpi::fit(MPI_COMM_WORLD, mpi::Split::rows, own_row(), options); },
                 Status::argument, "rank 2: ddof");
    expect_error([&] { mpi::solve(MPI_COMM_WORLD, prinax::Stream(3), options); }, Status::argument,
                 "rank 2: ddof");
}

TEST(Cpp, SlicesOfAStreamArePushedToAndApplied) {
    const prinax::Matrix<> x = own_column();
    prinax::Stream stream =
        mpi::open_stream(MPI_COMM_WORLD, mpi::Split::columns, x.columns(), {.max_rank = 3});
    mpi::push(MPI_COMM_WORLD, stream, x);
    const prinax::Model slice = mpi::solve(MPI_COMM_WORLD, stream);
    expect_values_of_b(slice);

    prinax::Matrix<> projection(4, x.columns()), q(4, 1);
    mpi::project_into(MPI_COMM_WORLD, slice, x, projection);
    EXPECT_TRUE(near(values_of(projection), values_of(x), 1e-12));
    mpi::diagnose_into(MPI_COMM_WORLD, slice, x, {.q = q}, {.components = 2});
    EXPECT_TRUE(near(values_of(q), Matrix(4, 1, 49), 1e-11));
    EXPECT_NEAR(mpi::varimax(MPI_COMM_WORLD, slice, {.components = 1}).variances[0], 588, 1e-10);
}

TEST(Cpp, ScoresThatOneRankCannotHoldThrowOnAll) {
    const prinax::Model slice = mpi::fit(MPI_COMM_WORLD, mpi::Split::columns, own_column());
    const double zero = 0;
    const prinax::View x(&zero, world_rank() == 1 ? -1 : 4, slice.columns(), 0, 0);
    expect_error([&] { mpi::transform(MPI_COMM_WORLD, slice, x); }, Status::argument,
                 "rank 1: no matrix");
}

TEST(Cpp, AgreeSharesWhateverOneRankThrows) {
    const auto thrown_on_rank_3 = [](const auto& exception) {
        return [=] {
            mpi::agree(MPI_COMM_WORLD, [&] {
                if (world_rank() == 3) throw exception;
            });
        };
    };
    EXPECT_NO_THROW(mpi::agree(MPI_COMM_WORLD, [] {}));
    expect_error(thrown_on_rank_3(prinax::Error(Status::io, "lost")), Status::io, "rank 3: lost");
    expect_error(thrown_on_rank_3(std::bad_alloc()), Status::memory, "rank 3: out of memory");
    expect_error(thrown_on_rank_3(std::range_error("far")), Status::argument, "rank 3: far");
    expect_error(thrown_on_rank_3(7), Status::argument, "rank 3: a local step failed");
}

} // namespace
} // namespace tests
