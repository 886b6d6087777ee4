/* prinax for data that are split over the ranks of an MPI communicator: libprinax_mpi (C99).
 *
 * Each call is the prinax_group_ call of the same name in prinax.h, whose comments define it.
 *
 * `comm` is an intracommunicator, from MPI_Init's world or from a session. An intercommunicator,
 * MPI_COMM_NULL, or MPI_COMM_WORLD before MPI_Init or after MPI_Finalize is PRINAX_ERROR_ARGUMENT,
 * on that rank alone and without communication.
 *
 * A call makes only blocking collectives on `comm`, from the calling thread. It leaves the caller's
 * pending messages and error handler as they are. If MPI fails and that handler returns, the call
 * is PRINAX_ERROR_IO on the ranks that MPI told.
 */
#ifndef PRINAX_MPI_H
#define PRINAX_MPI_H

#include <mpi.h>

#include "prinax.h"

#ifdef __cplusplus
extern "C" {
#endif

PRINAX_API prinax_status prinax_mpi_fit(MPI_Comm comm, prinax_split split, const prinax_view* x,
                                        const prinax_options* options, prinax_model** model,
                                        const prinax_view* scores);

PRINAX_API prinax_status prinax_mpi_transform(MPI_Comm comm, const prinax_model* model,
                                              const prinax_view* x, const prinax_view* scores,
                                              int64_t components, prinax_whitening whitening,
                                              int32_t threads);

PRINAX_API prinax_status prinax_mpi_project(MPI_Comm comm, const prinax_model* model,
                                            const prinax_view* x, const prinax_view* projection,
                                            int64_t components, int32_t threads);

PRINAX_API prinax_status prinax_mpi_diagnose(MPI_Comm comm, const prinax_model* model,
                                             const prinax_view* x, const prinax_view* scores,
                                             const prinax_view* t2, const prinax_view* q,
                                             int64_t components, int32_t threads);

PRINAX_API prinax_status prinax_mpi_varimax(MPI_Comm comm, const prinax_model* model,
                                            int32_t normalize, const prinax_view* rotation,
                                            const prinax_view* patterns, double* variances,
                                            int64_t components, int32_t threads);

PRINAX_API prinax_status prinax_mpi_stream_create(MPI_Comm comm, prinax_split split,
                                                  int64_t columns, const prinax_options* options,
                                                  prinax_stream** stream);

PRINAX_API prinax_status prinax_mpi_stream_push(MPI_Comm comm, prinax_stream* stream,
                                                const prinax_view* x, const double* weights,
                                                int32_t threads);

PRINAX_API prinax_status prinax_mpi_stream_solve(MPI_Comm comm, const prinax_stream* stream,
                                                 const prinax_options* options,
                                                 prinax_model** model);

/* Shares the outcome of local steps, such as setting options or pushing to a stream. Returns
 * PRINAX_OK if every rank gave it; otherwise all get the status and sentence of the first that did
 * not. `sentence` may be NULL, or prinax_last_error(), in which case its fields are shared too.
 *
 * A rank that has failed may call this in place of any call above, which then fails on the rest. */
PRINAX_API prinax_status prinax_mpi_agree(MPI_Comm comm, prinax_status status,
                                          const char* sentence);

/* The same for a Fortran handle. */
PRINAX_API prinax_status prinax_mpi_fit_f(MPI_Fint comm, prinax_split split, const prinax_view* x,
                                          const prinax_options* options, prinax_model** model,
                                          const prinax_view* scores);
PRINAX_API prinax_status prinax_mpi_transform_f(MPI_Fint comm, const prinax_model* model,
                                                const prinax_view* x, const prinax_view* scores,
                                                int64_t components, prinax_whitening whitening,
                                                int32_t threads);
PRINAX_API prinax_status prinax_mpi_project_f(MPI_Fint comm, const prinax_model* model,
                                              const prinax_view* x, const prinax_view* projection,
                                              int64_t components, int32_t threads);
PRINAX_API prinax_status prinax_mpi_diagnose_f(MPI_Fint comm, const prinax_model* model,
                                               const prinax_view* x, const prinax_view* scores,
                                               const prinax_view* t2, const prinax_view* q,
                                               int64_t components, int32_t threads);
PRINAX_API prinax_status prinax_mpi_varimax_f(MPI_Fint comm, const prinax_model* model,
                                              int32_t normalize, const prinax_view* rotation,
                                              const prinax_view* patterns, double* variances,
                                              int64_t components, int32_t threads);
PRINAX_API prinax_status prinax_mpi_stream_create_f(MPI_Fint comm, prinax_split split,
                                                    int64_t columns, const prinax_options* options,
                                                    prinax_stream** stream);
PRINAX_API prinax_status prinax_mpi_stream_push_f(MPI_Fint comm, prinax_stream* stream,
                                                  const prinax_view* x, const double* weights,
                                                  int32_t threads);
PRINAX_API prinax_status prinax_mpi_stream_solve_f(MPI_Fint comm, const prinax_stream* stream,
                                                   const prinax_options* options,
                                                   prinax_model** model);
PRINAX_API prinax_status prinax_mpi_agree_f(MPI_Fint comm, prinax_status status,
                                            const char* sentence);

#ifdef __cplusplus
}
#endif

#endif /* PRINAX_MPI_H */
