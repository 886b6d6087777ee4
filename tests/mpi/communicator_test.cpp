// What libprinax_mpi asks of a communicator, and what it leaves alone.
#include "group/parts.hpp"
#include "mpi/processes.hpp"
#include "support/data.hpp"

namespace {

int reductions_before_failure = -1;

} // namespace

// MPI's profiling interface lets a program stand between a library and MPI.
int MPI_Reduce(const void* sendbuf, void* recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
               int root, MPI_Comm comm) {
    if (reductions_before_failure == 0) op = MPI_OP_NULL;
    if (reductions_before_failure > 0) --reductions_before_failure;
    return PMPI_Reduce(sendbuf, recvbuf, count, datatype, op, root, comm);
}

namespace tests {
namespace {

Job job_for(int size) { return {ordinary_data(30, 5), PRINAX_SPLIT_ROWS, Cut(size, 1)}; }

Outcome fit_on(MPI_Comm comm, int rank = world_rank(), int size = most_ranks) {
    return fitting(job_for(size))(rank_in(comm, rank));
}

TEST(Communicator, MustNotBeNull) {
    EXPECT_TRUE(refused_by_all({fit_on(MPI_COMM_NULL)}, PRINAX_ERROR_ARGUMENT, {"MPI_COMM_NULL"}));
    EXPECT_TRUE(bad_argument(prinax_mpi_agree_f(MPI_Comm_c2f(MPI_COMM_NULL), PRINAX_OK, nullptr),
                             {"MPI_COMM_NULL"}));
}

TEST(Communicator, MustNotJoinTwoGroups) {
    const int side = world_rank() % 2;
    MPI_Comm half{}, inter{};
    MPI_Comm_split(MPI_COMM_WORLD, side, 0, &half);
    MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - side, 0, &inter);
    EXPECT_TRUE(refused_by_all({fit_on(inter)}, PRINAX_ERROR_ARGUMENT, {"intercommunicator"}));
    MPI_Comm_free(&inter);
    MPI_Comm_free(&half);
}

TEST(Communicator, MayBeOneOfSeveralAtWorkInAnyOrder) {
    MPI_Comm half{};
    MPI_Comm_split(MPI_COMM_WORLD, world_rank() % 2, -world_rank(), &half);
    const Outcome outcome = fitting(job_for(2), [](Part& part) { part.scores_view.reset(); })(
        rank_in(half, 1 - world_rank() / 2));
    EXPECT_TRUE(accepted(job_for(1), {outcome}));
    EXPECT_TRUE(accepted(job_for(1), {fit_on(MPI_COMM_SELF, 0, 1)}));
    MPI_Comm_free(&half);
}

TEST(Communicator, KeepsItsPendingMessages) {
    const int own = world_rank(), next = (own + 1) % most_ranks;
    const int previous = (own + most_ranks - 1) % most_ranks;
    int received = -1, done = 0;
    MPI_Request request{};

    MPI_Isend(&own, 1, MPI_INT, next, 0, MPI_COMM_WORLD, &request);
    EXPECT_EQ(fit_on(MPI_COMM_WORLD).status, PRINAX_OK);
    MPI_Recv(&received, 1, MPI_INT, previous, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    EXPECT_EQ(received, previous);

    MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
    EXPECT_EQ(fit_on(MPI_COMM_WORLD).status, PRINAX_OK);
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    EXPECT_FALSE(done);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Send(&next, 1, MPI_INT, next, 0, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    EXPECT_EQ(received, own);
}

int heard = 0;
void hear(MPI_Comm*, int*, ...) { ++heard; }

TEST(Communicator, KeepsItsErrorHandlerWhichHearsOfMpisFailures) {
    MPI_Comm comm{};
    MPI_Errhandler handler{}, afterwards{};
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    MPI_Comm_create_errhandler(hear, &handler);
    MPI_Comm_set_errhandler(comm, handler);

    EXPECT_EQ(fit_on(comm).status, PRINAX_OK);
    EXPECT_EQ(heard, 0);
    reductions_before_failure = 1;
    const Outcome outcome = fit_on(comm);
    reductions_before_failure = -1;
    EXPECT_TRUE(refused_by_all({outcome}, PRINAX_ERROR_IO, {"collective"}));
    EXPECT_EQ(heard, 1);

    MPI_Comm_get_errhandler(comm, &afterwards);
    EXPECT_EQ(afterwards, handler);
    MPI_Errhandler_free(&afterwards);
    MPI_Errhandler_free(&handler);
    MPI_Comm_free(&comm);
}

TEST(Agree, SucceedsIfEveryRankDid) {
    prinax_set_last_error("an old failure");
    EXPECT_EQ(prinax_mpi_agree(MPI_COMM_WORLD, PRINAX_OK, "unused"), PRINAX_OK);
    EXPECT_STREQ(prinax_last_error(), "");
}

TEST(Agree, GivesAllTheFailureOfTheFirstRankThatHasOne) {
    const int own = world_rank();
    prinax_set_last_error(own == 1 ? "the disk is full" : "another");
    const prinax_status status = own == 1 ? PRINAX_ERROR_IO : own == 3 ? PRINAX_ERROR_DATA : 0;
    EXPECT_EQ(prinax_mpi_agree(MPI_COMM_WORLD, status, prinax_last_error()), PRINAX_ERROR_IO);
    EXPECT_STREQ(prinax_last_error(), "rank 1: the disk is full");
}

TEST(Agree, SharesTheFieldsOfTheLastError) {
    prinax_options* const none = nullptr;
    const prinax_status own = world_rank() == 1 ? prinax_options_set_seed(none, 0) : PRINAX_OK;
    EXPECT_EQ(prinax_mpi_agree(MPI_COMM_WORLD, own, prinax_last_error()), PRINAX_ERROR_ARGUMENT);
    EXPECT_EQ(prinax_last_error_fields()->reason, PRINAX_REASON_NULL_POINTER);
    EXPECT_STREQ(prinax_last_error_fields()->argument, "options");
}

TEST(Agree, TakesALongSentenceOrNone) {
    const std::string sentence(5000, 'a');
    for (const char* given : {sentence.c_str(), static_cast<const char*>(nullptr)})
        EXPECT_TRUE(
            bad_data(prinax_mpi_agree(MPI_COMM_WORLD, PRINAX_ERROR_DATA, given), {"rank 0: a"}));
}

TEST(Agree, StandsInForAnyCallOnARankThatHasFailed) {
    const Job rows = job_for(most_ranks);
    const Job columns{rows.x, PRINAX_SPLIT_COLUMNS, rows.cut};
    for (const Work& call :
         {fitting(rows), solving(rows), transforming(columns, fit_parts(columns), 2)}) {
        const Outcomes outcomes = on_ranks(most_ranks, [&](const Rank& rank) {
            if (rank.number != 2) return call(rank_in(MPI_COMM_WORLD, rank.number));
            return outcome_of(prinax_mpi_agree(MPI_COMM_WORLD, PRINAX_ERROR_MEMORY, "no room"));
        });
        EXPECT_TRUE(refused_by_all(outcomes, PRINAX_ERROR_MEMORY, {"rank 2: no room"}));
    }
}

} // namespace
} // namespace tests
