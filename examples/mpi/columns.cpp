// Split columns: each rank has a stretch of a wave at all times, and keeps that of each axis.
#include <cmath>
#include <cstdio>
#include <numbers>
#include <prinax_mpi.hpp>

namespace {

constexpr int times = 20, points = 500; // on each rank

prinax::Matrix<> stretch(int rank, int size) {
    constexpr double turn = 2 * std::numbers::pi;
    prinax::Matrix<> wave(times, points);
    for (int i = 0; i < times; ++i)
        for (int j = 0; j < points; ++j) {
            const double t = turn * i / times, s = turn * (rank * points + j) / (size * points);
            wave(i, j) = 3 * std::cos(t) * std::sin(s) + std::sin(t) * std::sin(2 * s);
        }
    return wave;
}

} // namespace

int main(int argc, char** argv) try {
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm comm = MPI_COMM_WORLD;
    int rank = 0, size = 0;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);

    const prinax::Matrix<> wave = stretch(rank, size);
    const prinax::Model slice =
        prinax::mpi::fit(comm, prinax::mpi::Split::columns, wave, {.components = 2});
    const prinax::Matrix<> scores = prinax::mpi::transform(comm, slice, wave);
    const prinax::Matrix<> rebuilt = slice.inverse_transform(scores); // this rank's stretch

    if (rank == 0) {
        std::printf("ratios %.6f %.6f\n", slice.ratios()[0], slice.ratios()[1]);
        std::printf("%.6f is rebuilt as %.6f\n", wave(1, 9), rebuilt(1, 9));
    }
    MPI_Finalize();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return MPI_Abort(MPI_COMM_WORLD, 1);
}
