/* Process monitoring: learns normal operation, then checks each new reading as it arrives.
 *
 *     monitoring                    simulates a plant in which sensor 7 sticks high
 *     monitoring NORMAL FAULTY      reads two runs, laid out as the Tennessee Eastman test sets are
 */
#include <prinax.h>
#include <stdio.h>
#include <stdlib.h>

enum { READINGS = 960, SENSORS = 52, FAULT_STARTS = 160 };
typedef double Run[READINGS][SENSORS];

static void check(prinax_status status) {
    if (status == PRINAX_OK) return;
    fprintf(stderr, "monitoring: %s\n", prinax_last_error());
    exit(EXIT_FAILURE);
}

/* Nearly normal, with variance 1. */
static double noise(void) {
    static uint64_t state = 1;
    double sum = 0;
    for (int i = 0; i < 12; ++i) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        sum += (double)(state >> 11) * 0x1p-53;
    }
    return sum - 6;
}

/* Each sensor follows two of four hidden drivers. */
static void simulate(Run run, double fault) {
    for (int i = 0; i < READINGS; ++i) {
        double drivers[4];
        for (int d = 0; d < 4; ++d) drivers[d] = noise();
        for (int j = 0; j < SENSORS; ++j)
            run[i][j] =
                100 + drivers[j % 4] - 0.5 * drivers[(j + 1 + j / 4 % 3) % 4] + 0.2 * noise();
        if (i >= FAULT_STARTS) run[i][7] += fault;
    }
}

static void load(Run run, const char* path) {
    FILE* const file = fopen(path, "r");
    for (int i = 0; i < READINGS * SENSORS; ++i)
        if (!file || fscanf(file, "%lf", &run[i / SENSORS][i % SENSORS]) != 1) {
            fprintf(stderr, "monitoring: cannot read %d x %d numbers from %s\n", READINGS, SENSORS,
                    path);
            exit(EXIT_FAILURE);
        }
    fclose(file);
}

typedef struct {
    prinax_model* model;
    double t2_limit, q_limit;
} Monitor;

static Monitor learn(Run normal) {
    Monitor monitor;
    prinax_view x;
    prinax_options* options;
    prinax_view_dense(&x, normal, PRINAX_FLOAT64, READINGS, SENSORS, SENSORS, 1);
    check(prinax_options_create(&options));
    check(prinax_options_set_scale(options, 1));
    check(prinax_options_set_rule(options, PRINAX_RULE_PARALLEL));
    check(prinax_fit(&x, options, &monitor.model, NULL));
    prinax_options_free(options);
    check(prinax_model_t2_limit(monitor.model, 0.99, 0, &monitor.t2_limit));
    check(prinax_model_q_limit(monitor.model, 0.99, 0, &monitor.q_limit));
    return monitor;
}

typedef struct {
    int t2, q;
    int blamed[SENSORS];
} Alarms;

static void watch(const Monitor* monitor, const double* reading, Alarms* alarms) {
    double t2, q, parts[SENSORS];
    prinax_view x, t2_view, q_view, parts_view;
    prinax_view_dense(&x, reading, PRINAX_FLOAT64, 1, SENSORS, SENSORS, 1);
    prinax_view_output(&t2_view, &t2, PRINAX_FLOAT64, 1, 1, 1, 1);
    prinax_view_output(&q_view, &q, PRINAX_FLOAT64, 1, 1, 1, 1);
    check(prinax_diagnose(monitor->model, &x, NULL, &t2_view, &q_view, 0, 1));
    alarms->t2 += t2 > monitor->t2_limit;
    if (q <= monitor->q_limit) return;

    prinax_view_output(&parts_view, parts, PRINAX_FLOAT64, 1, SENSORS, SENSORS, 1);
    check(prinax_contributions(monitor->model, &x, PRINAX_SHARE_Q, &parts_view, 0, 1));
    int worst = 0;
    for (int j = 1; j < SENSORS; ++j)
        if (parts[j] > parts[worst]) worst = j;
    alarms->q += 1;
    alarms->blamed[worst] += 1;
}

int main(int argc, char** argv) {
    static Run normal, faulty;
    if (argc == 3) {
        load(normal, argv[1]);
        load(faulty, argv[2]);
    } else if (argc == 1) {
        simulate(normal, 0);
        simulate(faulty, 2);
    } else {
        fputs("usage: monitoring [NORMAL FAULTY]\n", stderr);
        return EXIT_FAILURE;
    }

    const Monitor monitor = learn(normal);
    Alarms before = {0}, after = {0};
    for (int i = 0; i < READINGS; ++i)
        watch(&monitor, faulty[i], i < FAULT_STARTS ? &before : &after);

    int suspect = 0;
    for (int j = 1; j < SENSORS; ++j)
        if (after.blamed[j] > after.blamed[suspect]) suspect = j;
    printf("%d components\n", (int)prinax_model_components(monitor.model));
    printf("before the fault: T-squared %d, Q %d of %d readings\n", before.t2, before.q,
           FAULT_STARTS);
    printf("after the fault: T-squared %d, Q %d of %d readings\n", after.t2, after.q,
           READINGS - FAULT_STARTS);
    printf("the suspect is sensor %d\n", suspect);
    prinax_model_free(monitor.model);
    return 0;
}
