#include <cstring>

#include "batch/fit_batch.hpp"
#include "capi/batch_views.hpp"
#include "capi/checks.hpp"
#include "capi/handles.hpp"
#include "capi/status.hpp"
#include "linalg/lapack_check.hpp"

using namespace prinax;
using namespace prinax::capi;

namespace {

// Refuses what would make every problem fail, and returns K.
Index check_options(const Options& options, const Problems& problems) {
    const Index n = problems.longest, p = problems.columns();
    if (p == 0) fail(Fault::argument, Reason::shape, Argument("x"), " has no columns");
    check_column_vectors(options, p);
    if (options.row_weights)
        fail(Fault::argument, Argument("row_weights", "a list of row weights"),
             " is not available in a batch");
    if (!problems.ragged() && static_cast<double>(n) <= options.ddof)
        fail(Fault::argument, Reason::too_few_rows, "the problems have too few rows: ", n, " with ",
             Argument("ddof"), " = ", options.ddof, " leaves no degree of freedom");
    const Index most = problems.ragged() ? p : std::min(n, p);
    if (options.components > most)
        fail(Fault::argument, Reason::too_many_components, Argument("components"), " is ",
             options.components, ", but the problems have at most ", most);
    return options.components > 0 ? options.components : most;
}

// The first bad problem's report, behind a count of them all.
Report summary_of(const Failures& failures, Index problems) {
    Report report = Error(Fault::data, failures.count, " of ", problems,
                          " problems failed; the first is problem ", Position{failures.first}, ": ")
                        .report();
    const Report& cause = failures.report;
    const auto start = static_cast<int>(std::strlen(report.from_one));
    report.fields = cause.fields;
    report.argument = {start + cause.argument.start, cause.argument.length};
    report.advice = {start + cause.advice.start, cause.advice.length};
    for (const auto text : {&Report::from_zero, &Report::from_one})
        std::strncat(report.*text, cause.*text,
                     sizeof(report.*text) - 1 - std::strlen(report.*text));
    return report;
}

} // namespace

prinax_status prinax_fit_batch(const prinax_view* x, const prinax_options* options,
                               prinax_batch_results* results) {
    return guarded([&] {
        prinax_batch_results& out = required(results, "results");
        out.failures = 0;
        out.first_failure = -1;
        const Options& chosen = options_or_defaults(options);
        const int threads = threads_within(chosen.threads);
        require_usable_lapack();
        const Problems problems = checked_problems(x, threads);
        const Index k = check_options(chosen, problems), p = problems.columns();
        const BatchOutputs outputs{k,
                                   checked_stack(out.variances, "variances", problems, 1, k),
                                   checked_stack(out.axes, "axes", problems, k, p),
                                   checked_stack(out.means, "means", problems, 1, p),
                                   checked_stack(out.scores, "scores", problems, {}, k),
                                   checked_stack(out.projection, "projection", problems, {}, p),
                                   out.counts,
                                   out.ranks,
                                   out.statuses};

        const Failures failures = fit_batch(problems, chosen, outputs, threads);
        if (failures.count == 0) return;
        const Report report = summary_of(failures, problems.count);
        out.failures = failures.count;
        out.first_failure = failures.first;
        throw Error(report);
    });
}
