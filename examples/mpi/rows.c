/* Split rows: each rank has some snapshots of a whole wave, and all get the same model. */
#include <math.h>
#include <prinax_mpi.h>
#include <stdio.h>

enum { TIMES = 100, POINTS = 16 }; /* on each rank */

int main(int argc, char** argv) {
    int rank, size;
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    const double turn = 2 * acos(-1);
    double wave[TIMES][POINTS];
    for (int i = 0; i < TIMES; ++i)
        for (int j = 0; j < POINTS; ++j) {
            const double t = turn * (rank * TIMES + i) / (size * TIMES), s = turn * j / POINTS;
            wave[i][j] = 3 * cos(t) * sin(s) + sin(t) * sin(2 * s);
        }

    prinax_view x;
    prinax_model* model = NULL;
    prinax_view_dense(&x, wave, PRINAX_FLOAT64, TIMES, POINTS, POINTS, 1);
    const prinax_status status =
        prinax_mpi_fit(MPI_COMM_WORLD, PRINAX_SPLIT_ROWS, &x, NULL, &model, NULL);

    if (rank == 0 && status != PRINAX_OK) fprintf(stderr, "%s\n", prinax_last_error());
    if (rank == 0 && status == PRINAX_OK)
        printf("ratios %.6f %.6f\n", prinax_model_ratios(model)[0], prinax_model_ratios(model)[1]);
    prinax_model_free(model);
    MPI_Finalize();
    return status;
}
