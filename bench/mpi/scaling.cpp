// Times fits and a stream on all the ranks against the same on one, with one thread each.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <prinax_mpi.hpp>
#include <random>
#include <thread>

namespace {

using prinax::Index;
using prinax::mpi::Split;

constexpr Index length = 120'000, order = 400, components = 10, max_rank = 48;
constexpr int rounds = 5;
constexpr double target = 1.7;

// Every rank makes the same matrix: noise, and a signal that sets the leading values apart.
prinax::Matrix<> data(Index rows, Index columns) {
    std::minstd_rand engine;
    std::uniform_real_distribution<double> noise(-1, 1);
    prinax::Matrix<> x(rows, columns);
    for (Index i = 0; i < rows; ++i)
        for (Index j = 0; j < columns; ++j)
            x(i, j) = noise(engine) + (i % 11 == j % 11 ? 0.1 * double(1 + i % 11) : 0);
    return x;
}

prinax::View part_of(const prinax::Matrix<>& x, Split split, int rank, int size) {
    const Index first = length * rank / size, count = length * (rank + 1) / size - first;
    if (split == Split::rows) return {&x(first, 0), count, order, order, 1};
    return {&x(0, first), order, count, length, 1};
}

// A barrier that sleeps, so that a waiting rank takes nothing from one that is being timed.
void rest() {
    MPI_Request request{};
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done;)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    MPI_Barrier(MPI_COMM_WORLD);
}

struct Best {
    double seconds = HUGE_VAL;
    prinax::Model model;

    template <class Fit>
    void time(const Fit& fit) {
        const double start = MPI_Wtime();
        model = fit();
        seconds = std::min(seconds, MPI_Wtime() - start);
    }
};

void print_row(const char* name, const prinax::Matrix<>& x, const Best& plain, const Best& alone,
               const Best& together) {
    for (Index j = 0; j < components; ++j)
        if (!(std::abs(together.model.variances()[j] / plain.model.variances()[j] - 1) < 1e-9))
            throw std::runtime_error("the ranks' variances are not those of the plain fit");
    const double speedup = alone.seconds / together.seconds;
    std::printf("%-8s %6ld x %-6ld %9.1f %9.1f %9.1f %8.2f  %s\n", name, long{x.rows()},
                long{x.columns()}, 1e3 * plain.seconds, 1e3 * alone.seconds, 1e3 * together.seconds,
                speedup, speedup >= target ? "met" : "MISSED");
}

void compare(Split split, int rank, int size) {
    const bool by_rows = split == Split::rows;
    const prinax::Matrix<> x = by_rows ? data(length, order) : data(order, length);
    const prinax::View part = part_of(x, split, rank, size);
    const prinax::Options options{.components = components,
                                  .threads = 1,
                                  .route =
                                      by_rows ? prinax::Route::covariance : prinax::Route::gram};
    Best plain, alone, together;
    for (int round = 0; round < rounds; ++round) {
        if (rank == 0) {
            plain.time([&] { return prinax::fit(x, options); });
            alone.time([&] { return prinax::mpi::fit(MPI_COMM_SELF, split, x, options); });
        }
        rest();
        together.time([&] { return prinax::mpi::fit(MPI_COMM_WORLD, split, part, options); });
    }
    if (rank == 0) print_row(by_rows ? "rows" : "columns", x, plain, alone, together);
}

// Snapshots come one at a time.
prinax::Model streamed(MPI_Comm comm, const prinax::Matrix<>& x, int rank, int size) {
    const Index first = length * rank / size, count = length * (rank + 1) / size - first;
    prinax::Stream stream =
        prinax::mpi::open_stream(comm, Split::columns, count, {.max_rank = max_rank});
    for (Index i = 0; i < x.rows(); ++i)
        prinax::mpi::push(comm, stream, prinax::View(&x(i, first), 1, count, length, 1), {}, 1);
    return prinax::mpi::solve(comm, stream, {.components = components, .threads = 1});
}

void compare_streams(int rank, int size) {
    const prinax::Matrix<> x = data(order, length);
    Best plain, alone, together;
    for (int round = 0; round < rounds; ++round) {
        if (rank == 0) {
            plain.time([&] {
                prinax::Stream stream(length, {.max_rank = max_rank});
                stream.push(x, {}, 1);
                return stream.solve({.components = components, .threads = 1});
            });
            alone.time([&] { return streamed(MPI_COMM_SELF, x, 0, 1); });
        }
        rest();
        together.time([&] { return streamed(MPI_COMM_WORLD, x, rank, size); });
    }
    if (rank == 0) print_row("stream", x, plain, alone, together);
}

} // namespace

int main(int argc, char** argv) try {
    int rank = 0, size = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (rank == 0)
        std::printf(
            "MPI, one thread a rank: the best of %d, in ms\n"
            "split         n x p         no MPI    1 rank   %d ranks  speedup  target %.1f\n",
            rounds, size, target);
    for (const Split split : {Split::rows, Split::columns}) compare(split, rank, size);
    compare_streams(rank, size);
    MPI_Finalize();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return MPI_Abort(MPI_COMM_WORLD, 1);
}
