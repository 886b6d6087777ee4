/* Prints the best time, in milliseconds, to fit all components of a 100,000 x 100 matrix of uniform
 * float64 values, stored one row after another. */
#include <math.h>
#include <prinax.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROWS = 100000, COLUMNS = 100, REPEATS = 30 };

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int main(void) {
    double* data = malloc(sizeof(double) * ROWS * COLUMNS);
    if (!data) return 1;
    int64_t state = 1; /* of Park and Miller's generator */
    for (int i = 0; i < ROWS * COLUMNS; ++i) {
        state = state * 48271 % 2147483647;
        data[i] = (double)state / 2147483647;
    }
    double best = INFINITY;
    for (int repeat = 0; repeat < REPEATS; ++repeat) {
        const double start = milliseconds();
        prinax_view x;
        prinax_model* model;
        prinax_view_dense(&x, data, PRINAX_FLOAT64, ROWS, COLUMNS, COLUMNS, 1);
        if (prinax_fit(&x, NULL, &model, NULL) != PRINAX_OK) {
            fprintf(stderr, "%s\n", prinax_last_error());
            free(data);
            return 1;
        }
        prinax_model_free(model);
        const double time = milliseconds() - start;
        if (time < best) best = time;
    }
    free(data);
    printf("%.3f\n", best);
    return 0;
}
