/* prinax: exact principal component analysis. This header is the whole C API (C99).
 *
 *     prinax_view x;
 *     prinax_model* model;
 *     prinax_view_dense(&x, data, PRINAX_FLOAT64, n, p, p, 1);
 *     if (prinax_fit(&x, NULL, &model, NULL) != PRINAX_OK) puts(prinax_last_error());
 *     const double* ratios = prinax_model_ratios(model);
 *
 * Shapes.    The data are n x p: rows are observations, columns are variables. m = min(n, p), and
 *            a model keeps k <= m components.
 * Errors.    A call that can fail returns a status and leaves a sentence for prinax_last_error().
 *            It then changes no handle, but may have written to an output view.
 * Ownership. No call writes to its input or keeps a pointer that it was given. Each handle has a
 *            _free function, which accepts NULL.
 * Threads.   Any number of threads may share a const handle. A handle passed without const
 *            belongs to one thread for that call. A `threads` argument is an upper limit on the
 *            threads of prinax's own kernels, from 1 to 4096; 0 takes OpenMP's default.
 */
#ifndef PRINAX_H
#define PRINAX_H

#include <stdint.h>

#define PRINAX_VERSION_MAJOR 0
#define PRINAX_VERSION_MINOR 1
#define PRINAX_VERSION_PATCH 0

#if defined(__GNUC__)
#define PRINAX_API __attribute__((visibility("default")))
#else
#define PRINAX_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Status and environment ------------------------------------------------------------------ */

typedef int32_t prinax_status;
enum {
    PRINAX_OK = 0,
    PRINAX_ERROR_ARGUMENT = 1,    /* a null pointer, a wrong shape, a value out of range */
    PRINAX_ERROR_DATA = 2,        /* NaN or Inf in the data, or results that overflow */
    PRINAX_ERROR_MEMORY = 3,      /* an allocation failed */
    PRINAX_ERROR_SOLVER = 4,      /* a LAPACK routine failed, and so did its fallbacks */
    PRINAX_ERROR_ENVIRONMENT = 5, /* PRINAX_ISA or the LAPACK in use cannot work */
    PRINAX_ERROR_IO = 6,          /* a file cannot be read or written */
    PRINAX_ERROR_FORMAT = 7,      /* a saved model is truncated, damaged, foreign or too new */
    PRINAX_ERROR_INTERNAL = 8     /* a fault in prinax */
};

/* Why this thread's latest fallible call failed; "" if it succeeded. The text is valid until the
 * thread's next fallible call. Rows and columns in it count from 0. */
PRINAX_API const char* prinax_last_error(void);

/* The same sentence with rows and columns counted from 1. */
PRINAX_API const char* prinax_last_error_one_based(void);

/* The library's version, as "MAJOR.MINOR.PATCH". */
PRINAX_API const char* prinax_version(void);

/* Sets *name to the kernel set in use: "avx512", "avx2", "neon" or "scalar". It is the best that
 * the CPU has, unless the environment variable PRINAX_ISA names another when it is first needed.
 * A name that is unknown, or that the CPU lacks, is PRINAX_ERROR_ENVIRONMENT here and in every
 * call that computes. */
PRINAX_API prinax_status prinax_kernel_set(const char** name);

/* ---- Views: the caller's matrices, described in place ---------------------------------------- */

typedef int32_t prinax_type;
enum {
    PRINAX_FLOAT64 = 1,
    PRINAX_FLOAT32 = 2,
    PRINAX_INT8 = 3,
    PRINAX_UINT8 = 4,
    PRINAX_INT16 = 5,
    PRINAX_UINT16 = 6,
    PRINAX_INT32 = 7,
    PRINAX_FLOAT16 = 8,  /* IEEE binary16 */
    PRINAX_BFLOAT16 = 9, /* the upper half of a float32 */
    PRINAX_INT64 = 10    /* for sparse indices only */
};

/* Keep a view on the stack and fill it with a constructor below. It owns nothing. Its size and
 * layout never change. Constructors cannot fail: a view is checked by the call that uses it. */
typedef struct prinax_view {
    int32_t kind; /* which constructor filled it */
    prinax_type type;
    int64_t rows;
    int64_t columns;
    const void* data;
    int64_t row_stride;
    int64_t column_stride;
    int64_t reserved[6];
} prinax_view;

/* A matrix to read. Element (i, j) is data[i * row_stride + j * column_stride]: strides count
 * elements and may be negative or zero. C order is (columns, 1) and Fortran order is (1, rows).
 * `data` is aligned for its type. */
PRINAX_API void prinax_view_dense(prinax_view* view, const void* data, prinax_type type,
                                  int64_t rows, int64_t columns, int64_t row_stride,
                                  int64_t column_stride);

/* A sparse matrix to read, in compressed rows; prinax_fit, prinax_workspace_fit, prinax_covariance
 * and prinax_transform take one. `indices` and `values` have room for `entries` elements, and
 * `offsets` has rows + 1. Row i holds the entries from offsets[i] up to offsets[i + 1], and entry e
 * is values[e] in column indices[e]. Indices may come in any order, and duplicates are summed.
 * `index_type`, PRINAX_INT32 or PRINAX_INT64, is that of indices and offsets, and both count from
 * `index_base`, 0 or 1. An index out of range is PRINAX_ERROR_ARGUMENT, naming it. */
PRINAX_API void prinax_view_csr(prinax_view* view, const void* values, prinax_type type,
                                int64_t rows, int64_t columns, int64_t entries, const void* indices,
                                const void* offsets, prinax_type index_type, int32_t index_base);

/* The same in compressed columns: `offsets` has columns + 1 elements, and the indices are rows. */
PRINAX_API void prinax_view_csc(prinax_view* view, const void* values, prinax_type type,
                                int64_t rows, int64_t columns, int64_t entries, const void* indices,
                                const void* offsets, prinax_type index_type, int32_t index_base);

/* A dense matrix to write, float64 or float32, laid out as for prinax_view_dense. Its elements are
 * distinct, and none is also an element of the call's input. It can be read by a later call. */
PRINAX_API void prinax_view_output(prinax_view* view, void* data, prinax_type type, int64_t rows,
                                   int64_t columns, int64_t row_stride, int64_t column_stride);

/* ---- Options --------------------------------------------------------------------------------- */

/* Wherever options are read, NULL means the defaults. A setter copies what it is given, and refuses
 * a value that no data could make valid with PRINAX_ERROR_ARGUMENT. */
typedef struct prinax_options prinax_options;

PRINAX_API prinax_status prinax_options_create(prinax_options** options);
PRINAX_API void prinax_options_free(prinax_options* options);

/* Keep `count` components; 0, the default, keeps all m. Replaces a fraction. */
PRINAX_API prinax_status prinax_options_set_components(prinax_options* options, int64_t count);

/* Keep the fewest components whose ratios sum to at least `fraction`, in (0, 1]. Replaces a
 * count. */
PRINAX_API prinax_status prinax_options_set_fraction(prinax_options* options, double fraction);

/* Subtract each column's mean (nonzero, the default) or nothing (0). Replaces a vector. */
PRINAX_API prinax_status prinax_options_set_center(prinax_options* options, int32_t enabled);

/* Subtract center[j] from column j. The values are finite, and `length` is p. */
PRINAX_API prinax_status prinax_options_set_center_vector(prinax_options* options,
                                                          const double* center, int64_t length);

/* Divide each column by its standard deviation about the centre (nonzero) or by nothing (0, the
 * default). A constant column keeps scale 1. Replaces a vector. */
PRINAX_API prinax_status prinax_options_set_scale(prinax_options* options, int32_t enabled);

/* Divide column j by scale[j]. The values are finite and positive, and `length` is p. */
PRINAX_API prinax_status prinax_options_set_scale_vector(prinax_options* options,
                                                         const double* scale, int64_t length);

/* Variances and standard deviations divide by n - ddof. ddof >= 0; the default is 1. */
PRINAX_API prinax_status prinax_options_set_ddof(prinax_options* options, double ddof);

/* Whether the model's scores are divided by their standard deviations. The default is 0. */
PRINAX_API prinax_status prinax_options_set_whiten(prinax_options* options, int32_t enabled);

PRINAX_API prinax_status prinax_options_set_threads(prinax_options* options, int32_t threads);

typedef int32_t prinax_route;
enum {
    PRINAX_ROUTE_AUTO = 0,
    PRINAX_ROUTE_COVARIANCE = 1, /* eigenvectors of the p x p matrix X'X */
    PRINAX_ROUTE_GRAM = 2,       /* eigenvectors of the n x n matrix XX' */
    PRINAX_ROUTE_SVD = 3,        /* the SVD of a small, accurate factor of X */
    PRINAX_ROUTE_KRYLOV = 4      /* block Lanczos, for a few components of large or sparse data */
};

/* The route on which the fit starts; the default is PRINAX_ROUTE_AUTO. Every choice is equally
 * accurate: the fit moves to another route when accuracy or memory demands it, and leaves Krylov
 * when a direct route is cheaper. */
PRINAX_API prinax_status prinax_options_set_solver(prinax_options* options, prinax_route route);

/* Names for the model to keep and save: `count` = p strings in UTF-8. A count of 0 removes them. */
PRINAX_API prinax_status prinax_options_set_column_names(prinax_options* options,
                                                         const char* const* names, int64_t count);

/* ---- Fitting --------------------------------------------------------------------------------- */

/* A fitted model. It never changes. */
typedef struct prinax_model prinax_model;

/* Fits the n x p matrix x, with n > ddof and p >= 1, and sets *model, which the caller frees.
 *
 * `scores` is NULL, or an n x k output for the scores of x, whitened if the options say so. When a
 * fraction chooses k it is n x m, and only its first k columns are written.
 *
 * NaN or Inf in x is PRINAX_ERROR_DATA, naming the first row and column; so are variances too large
 * for float64. */
PRINAX_API prinax_status prinax_fit(const prinax_view* x, const prinax_options* options,
                                    prinax_model** model, const prinax_view* scores);

PRINAX_API void prinax_model_free(prinax_model* model);

/* Memory that many small fits reuse. Give each of your threads its own. */
typedef struct prinax_workspace prinax_workspace;

PRINAX_API prinax_status prinax_workspace_create(prinax_workspace** workspace);
PRINAX_API void prinax_workspace_free(prinax_workspace* workspace);

/* prinax_fit with threads = 1, in the workspace's memory. The workspace grows to suit the fits that
 * it sees, up to 6 MiB each, after which such a dense fit allocates nothing. For m <= 144 it also
 * takes no lock and starts no thread, unless a refinement calls LAPACK. *model belongs to the
 * workspace and is valid until the next successful fit in it. */
PRINAX_API prinax_status prinax_workspace_fit(prinax_workspace* workspace, const prinax_view* x,
                                              const prinax_options* options,
                                              const prinax_model** model,
                                              const prinax_view* scores);

/* Writes the p x p covariance matrix of x, centred and scaled as the options say: with scaling on
 * it is the correlation matrix, in which a column equal to its centre has a row of zeros. Centring,
 * scaling, ddof and threads are the only options read. Errors are those of prinax_fit. */
PRINAX_API prinax_status prinax_covariance(const prinax_view* x, const prinax_options* options,
                                           const prinax_view* covariance);

/* ---- Reading a model ------------------------------------------------------------------------- */

/* These cannot fail: given NULL they return 0 or NULL. Arrays are borrowed, and live as long as the
 * model. Components come in order of falling variance. */

PRINAX_API int64_t prinax_model_rows(const prinax_model* model);       /* n */
PRINAX_API int64_t prinax_model_columns(const prinax_model* model);    /* p */
PRINAX_API int64_t prinax_model_components(const prinax_model* model); /* k */

/* How many of the k components are not null, that is, stand above the data's rounding noise. */
PRINAX_API int64_t prinax_model_rank(const prinax_model* model);

PRINAX_API prinax_type prinax_model_type(const prinax_model* model);   /* of the fitted data */
PRINAX_API prinax_route prinax_model_route(const prinax_model* model); /* that gave the result */
PRINAX_API int32_t prinax_model_passes(const prinax_model* model);     /* over the data */
PRINAX_API int32_t prinax_model_whitens(const prinax_model* model);
PRINAX_API double prinax_model_ddof(const prinax_model* model);

/* The sum of the variances of all centred and scaled columns. */
PRINAX_API double prinax_model_total_variance(const prinax_model* model);

/* The mean variance of the m - k components left out; 0 if there are none. */
PRINAX_API double prinax_model_noise_variance(const prinax_model* model);

/* k x p in C order. Each row has unit length, and its entry of largest magnitude is positive. */
PRINAX_API const double* prinax_model_axes(const prinax_model* model);

/* k values each. A ratio is a variance divided by the total variance. */
PRINAX_API const double* prinax_model_variances(const prinax_model* model);
PRINAX_API const double* prinax_model_singular_values(const prinax_model* model);
PRINAX_API const double* prinax_model_ratios(const prinax_model* model);
PRINAX_API const double* prinax_model_cumulative_ratios(const prinax_model* model);
PRINAX_API const uint8_t* prinax_model_null_components(const prinax_model* model); /* 1 or 0 */

/* p values each. The model analyses (x[j] - center[j]) / scales[j]. A column's variance is about
 * the centre, in the data's units; its ratio is its share of the total variance, after scaling. A
 * scaled fit succeeds even if a column's own variance overflows, which is then Inf. */
PRINAX_API const double* prinax_model_means(const prinax_model* model);
PRINAX_API const double* prinax_model_center(const prinax_model* model);
PRINAX_API const double* prinax_model_scales(const prinax_model* model);
PRINAX_API const double* prinax_model_column_variances(const prinax_model* model);
PRINAX_API const double* prinax_model_column_ratios(const prinax_model* model);
PRINAX_API const uint8_t* prinax_model_constant_columns(const prinax_model* model); /* 1 or 0 */

/* NULL if the model has no names, or no such column. */
PRINAX_API const char* prinax_model_column_name(const prinax_model* model, int64_t column);

/* Copies the axes into a k x p output. */
PRINAX_API prinax_status prinax_model_copy_axes(const prinax_model* model, const prinax_view* axes);

/* ---- Applying a model ------------------------------------------------------------------------ */

/* These take any number of rows r, none included. `components` is the number c of leading
 * components to use, from 1 to k; 0 means k. NaN or Inf in the input, or a result too large for the
 * output's type, is PRINAX_ERROR_DATA. */

typedef int32_t prinax_whitening;
enum { PRINAX_WHITEN_AS_FITTED = 0, PRINAX_WHITEN_NO = 1, PRINAX_WHITEN_YES = 2 };

/* Writes the r x c scores of the r x p matrix x. A null component whitens to 0. */
PRINAX_API prinax_status prinax_transform(const prinax_model* model, const prinax_view* x,
                                          const prinax_view* scores, int64_t components,
                                          prinax_whitening whitening, int32_t threads);

/* Writes the r x p rows, in the data's units, that have these r x c scores. */
PRINAX_API prinax_status prinax_inverse_transform(const prinax_model* model,
                                                  const prinax_view* scores, const prinax_view* x,
                                                  int64_t components, prinax_whitening whitening,
                                                  int32_t threads);

/* Writes the r x p projection of x onto the first c axes, in the data's units: x denoised. */
PRINAX_API prinax_status prinax_project(const prinax_model* model, const prinax_view* x,
                                        const prinax_view* projection, int64_t components,
                                        int32_t threads);

/* ---- Probabilistic PCA ----------------------------------------------------------------------- */

/* The model as a normal distribution in the data's units: each axis has its variance, and every
 * other direction has the noise variance. Whitening makes no difference. The precision and the
 * log-likelihood are PRINAX_ERROR_DATA when some direction has no variance. */

/* These write a p x p matrix: the distribution's covariance, and its inverse. */
PRINAX_API prinax_status prinax_model_covariance(const prinax_model* model,
                                                 const prinax_view* covariance, int32_t threads);
PRINAX_API prinax_status prinax_model_precision(const prinax_model* model,
                                                const prinax_view* precision, int32_t threads);

/* Writes the log-density of each row of the r x p matrix x into an r x 1 output. */
PRINAX_API prinax_status prinax_log_likelihood(const prinax_model* model, const prinax_view* x,
                                               const prinax_view* log_likelihood, int32_t threads);

/* ---- Saving and loading ---------------------------------------------------------------------- */

/* Files and buffers hold the same bytes, which load on any machine (docs/format.md). */

/* Replaces the file at `path` atomically: after a crash or an error the old file is whole. */
PRINAX_API prinax_status prinax_model_save(const prinax_model* model, const char* path);

/* Sets *model, which the caller frees. Fails with PRINAX_ERROR_IO or PRINAX_ERROR_FORMAT. */
PRINAX_API prinax_status prinax_model_load(const char* path, prinax_model** model);

/* The number of bytes that saving the model takes; 0 for NULL. */
PRINAX_API int64_t prinax_model_saved_size(const prinax_model* model);

/* Writes prinax_model_saved_size(model) bytes to a buffer of at least that `size`. */
PRINAX_API prinax_status prinax_model_save_buffer(const prinax_model* model, void* buffer,
                                                  int64_t size);

/* Loads the model that fills these `size` bytes, as prinax_model_load does. */
PRINAX_API prinax_status prinax_model_load_buffer(const void* buffer, int64_t size,
                                                  prinax_model** model);

#ifdef __cplusplus
}
#endif

#endif /* PRINAX_H */
