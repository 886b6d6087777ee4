/* Prints the best time, in milliseconds, of the uses in which a binding is entered or called back
 * many times. One array of uniform float64 values serves as 100,000 rows of 64 columns, and as a
 * field of 250 x 250 points with a halo of 1, at 100 times.
 *
 *     rows      the rows pushed to a stream one at a time, and the solve
 *     batches   the same, 1,000 at a time
 *     field     10 components of the field, through a reader
 *     diagnose  T-squared and Q of one row at a time, with 10 components
 */
#include <math.h>
#include <prinax.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROWS = 100000, COLUMNS = 64, SIDE = 250, WHOLE = SIDE + 2, TIMES = 100, REPEATS = 5 };

static double data[ROWS * COLUMNS];
static prinax_options* ten;
static prinax_model* model;

static void check(prinax_status status) {
    if (status == PRINAX_OK) return;
    fprintf(stderr, "%s\n", prinax_last_error());
    exit(1);
}

static prinax_view rows_from(int64_t row, int64_t count) {
    prinax_view x;
    prinax_view_dense(&x, data + row * COLUMNS, PRINAX_FLOAT64, count, COLUMNS, COLUMNS, 1);
    return x;
}

static void stream(int64_t batch) {
    prinax_stream* rows;
    check(prinax_stream_create(COLUMNS, NULL, &rows));
    for (int64_t row = 0; row < ROWS; row += batch) {
        const prinax_view x = rows_from(row, batch);
        check(prinax_stream_push(rows, &x, NULL, 0));
    }
    prinax_model_free(model);
    check(prinax_stream_solve(rows, ten, &model));
    prinax_stream_free(rows);
}

static void rows(void) { stream(1); }

static void batches(void) { stream(1000); }

static int32_t read_field(void* field, int64_t row, int64_t column, prinax_view* block) {
    double* to = (double*)block->data;
    const int64_t end = column + block->columns;
    for (int64_t t = row; t < row + block->rows; ++t)
        for (int64_t point = column, length; point < end; point += length, to += length) {
            const int64_t x = point % SIDE, y = point / SIDE;
            length = SIDE - x < end - point ? SIDE - x : end - point;
            memcpy(to, (double*)field + (t * WHOLE + y + 1) * WHOLE + x + 1, length * sizeof *to);
        }
    return 0;
}

static void field(void) {
    prinax_view x;
    prinax_model* patterns;
    prinax_view_reader(&x, read_field, data, PRINAX_FLOAT64, TIMES, SIDE * SIDE, PRINAX_ROW_MAJOR);
    check(prinax_fit(&x, ten, &patterns, NULL));
    prinax_model_free(patterns);
}

static void diagnose(void) {
    double values[2];
    prinax_view t2, q;
    prinax_view_output(&t2, values, PRINAX_FLOAT64, 1, 1, 1, 1);
    prinax_view_output(&q, values + 1, PRINAX_FLOAT64, 1, 1, 1, 1);
    for (int64_t row = 0; row < ROWS; ++row) {
        const prinax_view x = rows_from(row, 1);
        check(prinax_diagnose(model, &x, NULL, &t2, &q, 0, 0));
    }
}

static void report(const char* name, void (*use)(void)) {
    double best = INFINITY;
    for (int repeat = 0; repeat < REPEATS; ++repeat) {
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        use();
        clock_gettime(CLOCK_MONOTONIC, &end);
        const double time = 1e3 * (double)(end.tv_sec - start.tv_sec) +
                            1e-6 * (double)(end.tv_nsec - start.tv_nsec);
        if (time < best) best = time;
    }
    printf("%s %.3f\n", name, best);
}

int main(void) {
    srand(1);
    for (int i = 0; i < ROWS * COLUMNS; ++i) data[i] = (double)rand() / RAND_MAX;
    check(prinax_options_create(&ten));
    check(prinax_options_set_components(ten, 10));
    report("rows", rows);
    report("batches", batches);
    report("field", field);
    report("diagnose", diagnose);
    prinax_model_free(model);
    prinax_options_free(ten);
    return 0;
}
