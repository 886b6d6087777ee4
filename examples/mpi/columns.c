/* Split columns: each rank has a stretch of a wave at all times, and keeps that of each axis. */
#include <math.h>
#include <prinax_mpi.h>
#include <stdio.h>

enum { TIMES = 20, POINTS = 500, MODES = 2 }; /* on each rank */

int main(int argc, char** argv) {
    int rank, size;
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    const double turn = 2 * acos(-1);
    static double wave[TIMES][POINTS];
    for (int i = 0; i < TIMES; ++i)
        for (int j = 0; j < POINTS; ++j) {
            const double t = turn * i / TIMES, s = turn * (rank * POINTS + j) / (size * POINTS);
            wave[i][j] = 3 * cos(t) * sin(s) + sin(t) * sin(2 * s);
        }

    prinax_options* options = NULL;
    prinax_status status = prinax_options_create(&options);
    if (status == PRINAX_OK) status = prinax_options_set_components(options, MODES);
    status = prinax_mpi_agree(MPI_COMM_WORLD, status, prinax_last_error());

    double amplitudes[TIMES][MODES];
    prinax_view x, scores;
    prinax_model* slice = NULL;
    prinax_view_dense(&x, wave, PRINAX_FLOAT64, TIMES, POINTS, POINTS, 1);
    prinax_view_output(&scores, amplitudes, PRINAX_FLOAT64, TIMES, MODES, MODES, 1);
    if (status == PRINAX_OK)
        status = prinax_mpi_fit(MPI_COMM_WORLD, PRINAX_SPLIT_COLUMNS, &x, options, &slice, NULL);
    if (status == PRINAX_OK)
        status = prinax_mpi_transform(MPI_COMM_WORLD, slice, &x, &scores, 0, PRINAX_WHITEN_NO, 0);

    if (rank == 0 && status != PRINAX_OK) fprintf(stderr, "%s\n", prinax_last_error());
    if (rank == 0 && status == PRINAX_OK) {
        printf("ratios %.6f %.6f\n", prinax_model_ratios(slice)[0], prinax_model_ratios(slice)[1]);
        printf("the first mode starts at %.3f\n", amplitudes[0][0]);
    }
    prinax_model_free(slice);
    prinax_options_free(options);
    MPI_Finalize();
    return status;
}
