// Ranks that are MPI's processes. Each has its own kernel set, as on a cluster of mixed machines.
#include "mpi/processes.hpp"

#include <cstdlib>

#include "support/cpu.hpp"

namespace tests {
namespace {

// For each size, the last processes of the world; so the judge is not always rank 0.
std::array<MPI_Comm, most_ranks + 1> communicators;

int first_of(int size) { return most_ranks - size; }

template <class Sequence>
void broadcast(Sequence& values, int root) {
    Size count = std::ssize(values);
    MPI_Bcast(&count, sizeof count, MPI_BYTE, root, MPI_COMM_WORLD);
    values.resize(count);
    MPI_Bcast(values.data(), count * sizeof values[0], MPI_BYTE, root, MPI_COMM_WORLD);
}

void expect_every_call_refused(const std::string& phrase) {
    const Rank rank = rank_in(MPI_COMM_WORLD, 0);
    EXPECT_TRUE(bad_argument(rank.fit(PRINAX_SPLIT_ROWS, {}, {}, {}, {}), {phrase}));
    EXPECT_TRUE(bad_argument(rank.transform({}, {}, {}, 0, 0, 0), {phrase}));
    EXPECT_TRUE(bad_argument(rank.solve({}, {}, {}), {phrase}));
    EXPECT_TRUE(bad_argument(prinax_mpi_agree(MPI_COMM_WORLD, PRINAX_OK, {}), {phrase}));
    EXPECT_TRUE(bad_argument(prinax_mpi_agree_f(0, PRINAX_OK, {}), {phrase}));
}

void choose_kernel_set() {
    std::vector<const char*> sets;
    for (const char* set : {"avx512", "avx2", "neon", "scalar"})
        if (cpu_runs(set)) sets.push_back(set);
    const char* const chosen = sets[world_rank() % sets.size()];
    setenv("PRINAX_ISA", chosen, 1);
    const char* in_use = nullptr;
    require_ok(prinax_kernel_set(&in_use));
    EXPECT_STREQ(in_use, chosen);
}

// The times before MPI and after it come once in a process, so they are tested here.
class Mpi : public testing::Environment {
    void SetUp() override {
        expect_every_call_refused("not been initialised");
        int provided = 0, processes = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_size(MPI_COMM_WORLD, &processes);
        ASSERT_EQ(processes, most_ranks);
        choose_kernel_set();
        for (int size = 1; size <= most_ranks; ++size)
            MPI_Comm_split(MPI_COMM_WORLD, world_rank() >= first_of(size) ? 0 : MPI_UNDEFINED, 0,
                           &communicators[size]);
    }

    void TearDown() override {
        MPI_Finalize();
        expect_every_call_refused("finalised");
    }
};

const testing::Environment* const mpi = testing::AddGlobalTestEnvironment(new Mpi);

} // namespace

int world_rank() {
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank;
}

Rank rank_in(MPI_Comm comm, int number) {
    return {number,
            std::bind_front(prinax_mpi_fit, comm),
            std::bind_front(prinax_mpi_transform, comm),
            std::bind_front(prinax_mpi_stream_solve, comm),
            std::bind_front(prinax_mpi_stream_create, comm),
            std::bind_front(prinax_mpi_stream_push, comm),
            std::bind_front(prinax_mpi_project, comm),
            std::bind_front(prinax_mpi_diagnose, comm),
            std::bind_front(prinax_mpi_varimax, comm)};
}

Outcomes on_ranks(int size, const Work& work) {
    Outcomes outcomes(size);
    const int own = world_rank() - first_of(size);
    if (own >= 0) outcomes[own] = work(rank_in(communicators[size], own));
    for (int rank = 0; rank < size; ++rank) {
        Outcome& outcome = outcomes[rank];
        const int root = first_of(size) + rank;
        MPI_Bcast(&outcome.status, 1, MPI_INT32_T, root, MPI_COMM_WORLD);
        broadcast(outcome.sentence, root);
        broadcast(outcome.one_based, root);
        broadcast(outcome.model, root);
        broadcast(outcome.scores, root);
    }
    return outcomes;
}

bool is_judge() { return world_rank() == 0; }

} // namespace tests
