/* A tour of the C API, quoted by docs/c-api.md. It writes and removes guide.prinax. */
#include <math.h>
#include <prinax.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(prinax_status status) {
    if (status == PRINAX_OK) return;
    fprintf(stderr, "%s\n", prinax_last_error());
    exit(EXIT_FAILURE);
}

static void weights_and_gaps(void) {
    /* The last column is land: it has no values. One more value is missing. */
    float field[5][4] = {{6, 23, 11, -999},
                         {6, -5, 25, -999},
                         {-18, 1, -19, -999},
                         {6, -19, -17, -999},
                         {1, -999, 2, -999}};
    double areas[4] = {4, 4, 4, 9}, roots[4];
    double repeats[5] = {2, 2, 2, 2, 1};
    prinax_view x;
    prinax_model* model;
    prinax_options* options;
    prinax_view_dense(&x, field, PRINAX_FLOAT32, 5, 4, 4, 1);
    check(prinax_options_create(&options));

    for (int j = 0; j < 4; ++j) roots[j] = sqrt(areas[j]);
    check(prinax_options_set_column_weights(options, roots, 4));
    check(prinax_options_set_row_weights(options, repeats, 5));

    check(prinax_options_set_fill_value(options, -999));
    check(prinax_options_set_missing(options, PRINAX_MISSING_DROP));
    check(prinax_fit(&x, options, &model, NULL));
    printf("%d row was dropped\n", (int)prinax_model_dropped_rows(model));

    printf("the weighted first variance is %.0f\n", prinax_model_variances(model)[0]);
    prinax_options_free(options);
    prinax_model_free(model);
}

static void streams(const prinax_view* batch) {
    prinax_stream* stream;
    prinax_model* model;
    check(prinax_stream_create(3, NULL, &stream));
    for (int step = 0; step < 100; ++step) check(prinax_stream_push(stream, batch, NULL, 0));
    check(prinax_stream_solve(stream, NULL, &model));
    prinax_model_free(model);

    prinax_stream* resumed;
    check(prinax_stream_save(stream, "guide.prinax"));
    check(prinax_stream_load("guide.prinax", &resumed));
    check(prinax_stream_merge(stream, resumed, 0));
    prinax_stream_free(resumed);

    check(prinax_stream_solve(stream, NULL, &model));
    printf("in %d streamed rows PC1 explains %.4f\n", (int)prinax_stream_rows(stream),
           prinax_model_ratios(model)[0]);
    prinax_model_free(model);
    prinax_stream_free(stream);
    remove("guide.prinax");
}

/* Each row is an array of its own. */
static int32_t read_snapshots(void* context, int64_t row, int64_t column, prinax_view* block) {
    double** snapshots = context;
    double* out = (double*)block->data;
    for (int64_t i = 0; i < block->rows; ++i)
        memcpy(out + i * block->columns, snapshots[row + i] + column,
               block->columns * sizeof(double));
    return 0;
}

static int32_t stop_if_asked(void* context, int32_t pass, double done) {
    printf("pass %d is %.0f%% done\n", (int)pass, 100 * done);
    return *(const int*)context;
}

static void readers_and_progress(double** snapshots) {
    prinax_view x;
    prinax_model* model;
    prinax_view_reader(&x, read_snapshots, snapshots, PRINAX_FLOAT64, 4, 3, PRINAX_ROW_MAJOR);
    check(prinax_fit(&x, NULL, &model, NULL));
    printf("the snapshots' PC1 explains %.4f\n", prinax_model_ratios(model)[0]);
    prinax_model_free(model);

    int stop = 1;
    prinax_options* options;
    check(prinax_options_create(&options));
    check(prinax_options_set_progress(options, stop_if_asked, &stop));
    if (prinax_fit(&x, options, &model, NULL) == PRINAX_ERROR_CANCELLED) puts("cancelled");
    prinax_options_free(options);
}

int main(void) {
    double data[4][3] = {{6, 23, 11}, {6, -5, 25}, {-18, 1, -19}, {6, -19, -17}};
    prinax_view x;
    prinax_view_dense(&x, data, PRINAX_FLOAT64, 4, 3, 3, 1);

    prinax_model* model;
    check(prinax_fit(&x, NULL, &model, NULL));
    const double* ratios = prinax_model_ratios(model);
    for (int j = 0; j < prinax_model_components(model); ++j)
        printf("PC%d explains %.4f\n", j + 1, ratios[j]);
    prinax_model_free(model);

    prinax_options* options;
    check(prinax_options_create(&options));
    check(prinax_options_set_fraction(options, 0.9));
    check(prinax_options_set_whiten(options, 1));
    check(prinax_fit(&x, options, &model, NULL));
    prinax_options_free(options);

    float scores[4][2];
    prinax_view out;
    prinax_view_output(&out, scores, PRINAX_FLOAT32, 4, 2, 2, 1);
    check(prinax_transform(model, &x, &out, 2, PRINAX_WHITEN_AS_FITTED, 0));
    printf("the first row scores %.3f, %.3f\n", scores[0][0], scores[0][1]);

    double denoised[4][3];
    prinax_view_output(&out, denoised, PRINAX_FLOAT64, 4, 3, 3, 1);
    check(prinax_project(model, &x, &out, 2, 0));
    printf("denoised, the third is %.1f, %.1f, %.1f\n", denoised[2][0], denoised[2][1],
           denoised[2][2]);

    prinax_model* loaded;
    check(prinax_model_save(model, "guide.prinax"));
    check(prinax_model_load("guide.prinax", &loaded));
    printf("the loaded model has %d components\n", (int)prinax_model_components(loaded));
    prinax_model_free(loaded);
    prinax_model_free(model);
    remove("guide.prinax");

    prinax_workspace* workspace;
    check(prinax_workspace_create(&workspace));
    for (int first = 0; first < 2; ++first) {
        prinax_view patch;
        const prinax_model* borrowed;
        prinax_view_dense(&patch, data[first], PRINAX_FLOAT64, 3, 3, 3, 1);
        check(prinax_workspace_fit(workspace, &patch, NULL, &borrowed, NULL));
        printf("patch %d has rank %d\n", first, (int)prinax_model_rank(borrowed));
    }
    prinax_workspace_free(workspace);

    prinax_view first, problems, variances;
    double found[2][2];
    int32_t ranks[2];
    prinax_view_dense(&first, data, PRINAX_FLOAT64, 2, 3, 3, 1);
    prinax_view_stacked(&problems, &first, 2, 6);
    prinax_view_output(&variances, found, PRINAX_FLOAT64, 2, 2, 2, 1);
    prinax_batch_results results = {.variances = &variances, .ranks = ranks};
    check(prinax_fit_batch(&problems, NULL, &results));
    printf("the first pair of rows has rank %d and variance %.0f\n", (int)ranks[0], found[0][0]);

    weights_and_gaps();
    streams(&x);
    double* snapshots[] = {data[0], data[1], data[2], data[3]};
    readers_and_progress(snapshots);

    data[1][0] = NAN;
    if (prinax_fit(&x, NULL, &model, NULL) == PRINAX_ERROR_DATA) puts(prinax_last_error());

    uint8_t pixels[4][2] = {{0, 0}, {0, 128}, {255, 0}, {255, 128}};
    prinax_view_dense(&x, pixels, PRINAX_UINT8, 4, 2, 2, 1);
    check(prinax_fit(&x, NULL, &model, NULL));
    printf("the pixels' first variance is %.0f\n", prinax_model_variances(model)[0]);
    prinax_model_free(model);

    /* The rows are (3, 0), (0, 1), (0, -1) and (-3, 0). */
    double values[] = {3, 1, -1, -3};
    int32_t indices[] = {0, 1, 1, 0}, offsets[] = {0, 1, 2, 3, 4};
    prinax_view_csr(&x, values, PRINAX_FLOAT64, 4, 2, 4, indices, offsets, PRINAX_INT32, 0);
    check(prinax_fit(&x, NULL, &model, NULL));
    printf("the sparse PC1 explains %.4f\n", prinax_model_ratios(model)[0]);
    prinax_model_free(model);
    return EXIT_SUCCESS;
}
