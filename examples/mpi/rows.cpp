// Split rows: each rank has some snapshots of a whole wave. It holds them, or streams them.
#include <cmath>
#include <cstdio>
#include <numbers>
#include <prinax_mpi.hpp>

namespace {

constexpr int times = 100, points = 16; // on each rank

void analyse(MPI_Comm comm, int rank, int size) {
    constexpr double turn = 2 * std::numbers::pi;
    prinax::Matrix<> wave(times, points);
    for (int i = 0; i < times; ++i)
        for (int j = 0; j < points; ++j) {
            const double t = turn * (rank * times + i) / (size * times), s = turn * j / points;
            wave(i, j) = 3 * std::cos(t) * std::sin(s) + std::sin(t) * std::sin(2 * s);
        }

    const prinax::Model model = prinax::mpi::fit(comm, prinax::mpi::Split::rows, wave);
    if (rank == 0) std::printf("ratios %.6f %.6f\n", model.ratios()[0], model.ratios()[1]);

    prinax::Stream stream = prinax::mpi::open_stream(comm, prinax::mpi::Split::rows, points);
    prinax::mpi::agree(comm, [&] { stream.push(wave); });
    const prinax::Model so_far = prinax::mpi::solve(comm, stream, {.fraction = 0.99});
    if (rank == 0) std::printf("%d modes hold 99%%\n", static_cast<int>(so_far.components()));
}

} // namespace

int main(int argc, char** argv) {
    int rank = 0, size = 0, status = 0;
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    try {
        analyse(MPI_COMM_WORLD, rank, size);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        status = 1;
    }
    MPI_Finalize();
    return status;
}
