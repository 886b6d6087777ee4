/* A program that starts MPI with a session, and never calls MPI_Init. */
#include <math.h>
#include <prinax_mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(int holds, const char* what) {
    if (holds) return;
    fprintf(stderr, "failed: %s (%s)\n", what, prinax_last_error());
    exit(1);
}

int main(void) {
    MPI_Session session;
    MPI_Group group;
    MPI_Comm comm;
    int ranks = 0;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
    MPI_Comm_create_from_group(group, "prinax.test", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
    MPI_Comm_size(comm, &ranks);

    /* Each rank holds a copy of these rows, whose singular values are 42, 28 and 14. */
    const double rows[] = {6, 23, 11, 6, -5, 25, -18, 1, -19, 6, -19, -17};
    prinax_view x;
    prinax_model* model = NULL;
    prinax_view_dense(&x, rows, PRINAX_FLOAT64, 4, 3, 3, 1);
    require(prinax_mpi_fit(comm, PRINAX_SPLIT_ROWS, &x, NULL, &model, NULL) == PRINAX_OK, "a fit");
    for (int j = 0; j < 3; ++j)
        require(fabs(prinax_model_singular_values(model)[j] - (42 - 14 * j) * sqrt(ranks)) < 1e-9,
                "the singular values");
    prinax_model_free(model);
    require(prinax_mpi_agree_f(MPI_Comm_c2f(comm), PRINAX_OK, NULL) == PRINAX_OK,
            "Fortran's handle");

    int initialised = 0;
    MPI_Initialized(&initialised);
    require(initialised || (prinax_mpi_agree(MPI_COMM_WORLD, PRINAX_OK, NULL) != PRINAX_OK &&
                            strstr(prinax_last_error(), "not been initialised")),
            "the world is still refused");

    MPI_Comm_free(&comm);
    MPI_Group_free(&group);
    MPI_Session_finalize(&session);
    return 0;
}
