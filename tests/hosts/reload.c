/* reload LIBRARY: a plug-in host, which loads prinax, fits on several threads and unloads it, many
 * times over. It must not crash, hang in a later fork, or gather threads. */
#include <dirent.h>
#include <dlfcn.h>
#include <prinax.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { rows = 40000, columns = 16, rounds = 12 };

static void require(int holds, const char* what) {
    if (holds) return;
    fprintf(stderr, "reload: %s\n", what);
    exit(EXIT_FAILURE);
}

static int count_threads(void) {
    DIR* const tasks = opendir("/proc/self/task");
    require(tasks != NULL, "cannot list the threads");
    int count = 0;
    for (const struct dirent* task; (task = readdir(tasks));) count += task->d_name[0] != '.';
    closedir(tasks);
    return count;
}

#define FIND(name)                                                                                 \
    __typeof__(prinax_##name)*(name);                                                              \
    *(void**)&(name) = dlsym(library, "prinax_" #name)

/* Each row is one of the unit vectors, so all but one of the centred components have variance. */
static void load_fit_and_unload(const char* path, const double* data) {
    void* const library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    require(library != NULL, dlerror());
    FIND(view_dense);
    FIND(fit);
    FIND(model_rank);
    FIND(model_free);
    prinax_view x;
    prinax_model* model;
    view_dense(&x, data, PRINAX_FLOAT64, rows, columns, columns, 1);
    require(fit(NULL, NULL, &model, NULL) == PRINAX_ERROR_ARGUMENT, "a bad fit passed");
    require(fit(&x, NULL, &model, NULL) == PRINAX_OK, "a fit failed");
    require(model_rank(model) == columns - 1, "the rank is wrong");
    model_free(model);
    require(dlclose(library) == 0, "dlclose failed");
}

int main(int argc, char** argv) {
    require(argc == 2, "give the library's path");
    static double data[rows][columns];
    for (int i = 0; i < rows; ++i) data[i][i % columns] = 1;

    load_fit_and_unload(argv[1], data[0]);
    const int threads = count_threads();
    for (int round = 1; round < rounds; ++round) load_fit_and_unload(argv[1], data[0]);
    require(count_threads() <= threads, "each round leaves more threads behind");

    const pid_t child = fork();
    alarm(120); /* turns a hang into a failure */
    load_fit_and_unload(argv[1], data[0]);
    if (child == 0) _exit(EXIT_SUCCESS);
    int status = 1;
    require(waitpid(child, &status, 0) == child && status == 0, "the forked child failed");
    return EXIT_SUCCESS;
}
