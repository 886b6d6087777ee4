/* A prinax_group whose callbacks are MPI's collectives.
 *
 * They run on the caller's communicator, not on a duplicate. MPI keeps collectives apart from
 * point-to-point messages, and the caller's error handler should decide what a failure does: the
 * other ranks cannot be told of it. */
#include <prinax_mpi.h>
#include <stdio.h>
#include <string.h>

static int32_t reduce(void* context, double* values, int64_t count, MPI_Op operation) {
    MPI_Comm comm = *(MPI_Comm*)context;
    int rank = 0;
    if (MPI_Comm_rank(comm, &rank) != MPI_SUCCESS) return 1;
    /* Only the root may reduce in place, and only its receiving buffer is used. */
    return MPI_Reduce(rank == 0 ? MPI_IN_PLACE : values, rank == 0 ? values : NULL, (int)count,
                      MPI_DOUBLE, operation, 0, comm) != MPI_SUCCESS;
}

static int32_t sum(void* context, double* values, int64_t count) {
    return reduce(context, values, count, MPI_SUM);
}

static int32_t maximum(void* context, double* values, int64_t count) {
    return reduce(context, values, count, MPI_MAX);
}

static int32_t broadcast(void* context, void* bytes, int64_t count, int32_t root) {
    return MPI_Bcast(bytes, (int)count, MPI_BYTE, root, *(MPI_Comm*)context) != MPI_SUCCESS;
}

static prinax_status fail(prinax_status status, const char* sentence) {
    prinax_set_last_error(sentence);
    return status;
}

static prinax_status fail_in_mpi(int code) {
    char cause[MPI_MAX_ERROR_STRING] = "", sentence[MPI_MAX_ERROR_STRING + 16];
    int length = 0;
    MPI_Error_string(code, cause, &length);
    snprintf(sentence, sizeof sentence, "MPI failed: %s", cause);
    return fail(PRINAX_ERROR_IO, sentence);
}

/* Whether only MPI_Init can have made this communicator valid. Where MPI has sessions, any but the
 * predefined ones may come from a session, which MPI_Initialized does not report. */
static int needs_world(MPI_Comm comm) {
#ifdef MPI_SESSION_NULL
    return comm == MPI_COMM_WORLD || comm == MPI_COMM_SELF;
#else
    (void)comm;
    return 1;
#endif
}

/* NULL between MPI_Init and MPI_Finalize. These two calls are allowed at any time. */
static const char* why_no_world(void) {
    int initialised = 0, finalised = 0;
    MPI_Initialized(&initialised);
    MPI_Finalized(&finalised);
    if (finalised) return "MPI has been finalised";
    return initialised ? NULL : "MPI has not been initialised: call MPI_Init first";
}

static prinax_status describe(MPI_Comm* comm, prinax_group* group) {
    const char* const reason = needs_world(*comm) ? why_no_world() : NULL;
    if (reason) return fail(PRINAX_ERROR_ARGUMENT, reason);
    if (*comm == MPI_COMM_NULL) return fail(PRINAX_ERROR_ARGUMENT, "comm is MPI_COMM_NULL");

    int inter = 0, rank = 0, size = 0;
    int code = MPI_Comm_test_inter(*comm, &inter);
    if (code == MPI_SUCCESS) code = MPI_Comm_rank(*comm, &rank);
    if (code == MPI_SUCCESS) code = MPI_Comm_size(*comm, &size);
    if (code != MPI_SUCCESS) return fail_in_mpi(code);
    if (inter)
        return fail(PRINAX_ERROR_ARGUMENT,
                    "comm is an intercommunicator: join its groups with MPI_Intercomm_merge");
    *group = (prinax_group){rank, size, comm, sum, maximum, broadcast};
    return PRINAX_OK;
}

/* Every call starts here, so a rank that brings a failure meets the others in whichever they made.
 */
static prinax_status meet(MPI_Comm* comm, prinax_status status, const char* sentence,
                          prinax_group* group) {
    const prinax_status described = describe(comm, group);
    if (described != PRINAX_OK) return described;

    int first = status == PRINAX_OK ? group->size : group->rank;
    int code = MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, *comm);
    if (code != MPI_SUCCESS) return fail_in_mpi(code);
    if (first == group->size) return fail(PRINAX_OK, "");

    struct {
        prinax_status status;
        prinax_error_fields fields;
        char sentence[1024];
    } failure = {status, {PRINAX_REASON_OTHER, 0, -1, -1, ""}, ""};
    if (first == group->rank)
        snprintf(failure.sentence, sizeof failure.sentence, "rank %d: %s", first,
                 sentence ? sentence : "a local step failed");
    if (sentence && strcmp(sentence, prinax_last_error()) == 0)
        failure.fields = *prinax_last_error_fields();
    code = MPI_Bcast(&failure, (int)sizeof failure, MPI_BYTE, first, *comm);
    if (code != MPI_SUCCESS) return fail_in_mpi(code);
    prinax_set_last_error(failure.sentence);
    prinax_set_last_error_fields(&failure.fields);
    return failure.status;
}

prinax_status prinax_mpi_agree(MPI_Comm comm, prinax_status status, const char* sentence) {
    prinax_group group;
    return meet(&comm, status, sentence, &group);
}

prinax_status prinax_mpi_fit(MPI_Comm comm, prinax_split split, const prinax_view* x,
                             const prinax_options* options, prinax_model** model,
                             const prinax_view* scores) {
    prinax_group group;
    const prinax_status status = meet(&comm, PRINAX_OK, NULL, &group);
    if (status != PRINAX_OK) return status;
    return prinax_group_fit(&group, split, x, options, model, scores);
}

prinax_status prinax_mpi_transform(MPI_Comm comm, const prinax_model* model, const prinax_view* x,
                                   const prinax_view* scores, int64_t components,
                                   prinax_whitening whitening, int32_t threads) {
    prinax_group group;
    const prinax_status status = meet(&comm, PRINAX_OK, NULL, &group);
    if (status != PRINAX_OK) return status;
    return prinax_group_transform(&group, model, x, scores, components, whitening, threads);
}

prinax_status prinax_mpi_project(MPI_Comm comm, const prinax_model* model, const prinax_view* x,
                                 const prinax_view* projection, int64_t components,
                                 int32_t threads) {
    prinax_group group;
    const prinax_status status = meet(&comm, PRINAX_OK, NULL, &group);
    if (status != PRINAX_OK) return status;
    return prinax_group_project(&group, model, x, projection, components, threads);
}

prinax_status prinax_mpi_diagnose(MPI_Comm comm, const prinax_model* model, const prinax_view* x,
                                  const prinax_view* scores, const prinax_view* t2,
                                  const prinax_view* q, int64_t components, int32_t threads) {
    prinax_group group;
    const prinax_status status = meet(&comm, PRINAX_OK, NULL, &group);
    if (status != PRINAX_OK) return status;
    return prinax_group_diagnose(&group, model, x, scores, t2, q, components, threads);
}

prinax_status prinax_mpi_varimax(MPI_Comm comm, const prinax_model* model, int32_t normalize,
                                 const prinax_view* rotation, const prinax_view* patterns,
                                 double* variances, int64_t components, int32_t threads) {
    prinax_group group;
    const prinax_status status = meet(&comm, PRINAX_OK, NULL, &group);
    if (status != PRINAX_OK) return status;
    return prinax_group_varimax(&group, model, normalize, rotation, patterns, variances, components,
                                threads);
}

prinax_status prinax_mpi_stream_create(MPI_Comm comm, prinax_split split, int64_t columns,
                                       const prinax_options* options, prinax_stream** stream) {
    prinax_group group;
    const prinax_status status = meet(&comm, PRINAX_OK, NULL, &group);
    if (status != PRINAX_OK) return status;
    return prinax_group_stream_create(&group, split, columns, options, stream);
}

prinax_status prinax_mpi_stream_push(MPI_Comm comm, prinax_stream* stream, const prinax_view* x,
                                     const double* weights, int32_t threads) {
    prinax_group group;
    const prinax_status status = meet(&comm, PRINAX_OK, NULL, &group);
    if (status != PRINAX_OK) return status;
    return prinax_group_stream_push(&group, stream, x, weights, threads);
}

prinax_status prinax_mpi_stream_solve(MPI_Comm comm, const prinax_stream* stream,
                                      const prinax_options* options, prinax_model** model) {
    prinax_group group;
    const prinax_status status = meet(&comm, PRINAX_OK, NULL, &group);
    if (status != PRINAX_OK) return status;
    return prinax_group_stream_solve(&group, stream, options, model);
}

/* MPI_Comm_f2c may end the process unless MPI is running, so before MPI_Init it is spared every
 * handle that no session can have made. Open MPI numbers the predefined ones 0, 1 and 2. */
static MPI_Comm from_fortran(MPI_Fint comm) {
#ifdef MPI_SESSION_NULL
    if (comm < 0 || comm > 2) return MPI_Comm_f2c(comm);
#endif
    return why_no_world() ? MPI_COMM_WORLD : MPI_Comm_f2c(comm);
}

prinax_status prinax_mpi_agree_f(MPI_Fint comm, prinax_status status, const char* sentence) {
    return prinax_mpi_agree(from_fortran(comm), status, sentence);
}

prinax_status prinax_mpi_fit_f(MPI_Fint comm, prinax_split split, const prinax_view* x,
                               const prinax_options* options, prinax_model** model,
                               const prinax_view* scores) {
    return prinax_mpi_fit(from_fortran(comm), split, x, options, model, scores);
}

prinax_status prinax_mpi_transform_f(MPI_Fint comm, const prinax_model* model, const prinax_view* x,
                                     const prinax_view* scores, int64_t components,
                                     prinax_whitening whitening, int32_t threads) {
    return prinax_mpi_transform(from_fortran(comm), model, x, scores, components, whitening,
                                threads);
}

prinax_status prinax_mpi_project_f(MPI_Fint comm, const prinax_model* model, const prinax_view* x,
                                   const prinax_view* projection, int64_t components,
                                   int32_t threads) {
    return prinax_mpi_project(from_fortran(comm), model, x, projection, components, threads);
}

prinax_status prinax_mpi_diagnose_f(MPI_Fint comm, const prinax_model* model, const prinax_view* x,
                                    const prinax_view* scores, const prinax_view* t2,
                                    const prinax_view* q, int64_t components, int32_t threads) {
    return prinax_mpi_diagnose(from_fortran(comm), model, x, scores, t2, q, components, threads);
}

prinax_status prinax_mpi_varimax_f(MPI_Fint comm, const prinax_model* model, int32_t normalize,
                                   const prinax_view* rotation, const prinax_view* patterns,
                                   double* variances, int64_t components, int32_t threads) {
    return prinax_mpi_varimax(from_fortran(comm), model, normalize, rotation, patterns, variances,
                              components, threads);
}

prinax_status prinax_mpi_stream_create_f(MPI_Fint comm, prinax_split split, int64_t columns,
                                         const prinax_options* options, prinax_stream** stream) {
    return prinax_mpi_stream_create(from_fortran(comm), split, columns, options, stream);
}

prinax_status prinax_mpi_stream_push_f(MPI_Fint comm, prinax_stream* stream, const prinax_view* x,
                                       const double* weights, int32_t threads) {
    return prinax_mpi_stream_push(from_fortran(comm), stream, x, weights, threads);
}

prinax_status prinax_mpi_stream_solve_f(MPI_Fint comm, const prinax_stream* stream,
                                        const prinax_options* options, prinax_model** model) {
    return prinax_mpi_stream_solve(from_fortran(comm), stream, options, model);
}
