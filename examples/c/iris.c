/* Prints the variance along each principal component of the iris measurements. */
#include <prinax.h>
#include <stdio.h>

enum { ROWS = 150, COLUMNS = 4 };

/* Returns whether the file holds a header line and then all the rows. */
static int read_iris(const char* path, double data[ROWS][COLUMNS]) {
    FILE* file = fopen(path, "r");
    if (!file) return 0;
    int good = fscanf(file, "%*s") != EOF;
    for (int i = 0; good && i < ROWS; ++i) {
        double* row = data[i];
        good = fscanf(file, "%lf,%lf,%lf,%lf", &row[0], &row[1], &row[2], &row[3]) == COLUMNS;
    }
    fclose(file);
    return good;
}

int main(int argc, char** argv) {
    double data[ROWS][COLUMNS];
    if (argc != 2 || !read_iris(argv[1], data)) {
        fprintf(stderr, "expected the path of iris.csv: a header, then 150 rows of 4 numbers\n");
        return 1;
    }

    prinax_view x;
    prinax_model* model;
    prinax_view_dense(&x, data, PRINAX_FLOAT64, ROWS, COLUMNS, COLUMNS, 1);
    if (prinax_fit(&x, NULL, &model, NULL) != PRINAX_OK) {
        fprintf(stderr, "%s\n", prinax_last_error());
        return 1;
    }

    const double* variances = prinax_model_variances(model);
    const double* ratios = prinax_model_ratios(model);
    const double* cumulative = prinax_model_cumulative_ratios(model);
    puts("    variance ratio    cumulative");
    for (int j = 0; j < prinax_model_components(model); ++j)
        printf("PC%d %.6f %.6f %.6f\n", j + 1, variances[j], ratios[j], cumulative[j]);
    prinax_model_free(model);
    return 0;
}
