#include <cmath>

#include "base/parallel.hpp"
#include "capi/handles.hpp"
#include "capi/status.hpp"

using namespace prinax;
using namespace prinax::capi;

namespace {

static_assert(static_cast<int>(Route::automatic) == PRINAX_ROUTE_AUTO &&
              static_cast<int>(Route::covariance) == PRINAX_ROUTE_COVARIANCE &&
              static_cast<int>(Route::gram) == PRINAX_ROUTE_GRAM &&
              static_cast<int>(Route::svd) == PRINAX_ROUTE_SVD &&
              static_cast<int>(Route::krylov) == PRINAX_ROUTE_KRYLOV);

static_assert(static_cast<int>(Missing::error) == PRINAX_MISSING_ERROR &&
              static_cast<int>(Missing::drop) == PRINAX_MISSING_DROP &&
              static_cast<int>(Missing::impute) == PRINAX_MISSING_IMPUTE);

static_assert(static_cast<int>(Eigensolver::automatic) == PRINAX_EIGENSOLVER_AUTO &&
              static_cast<int>(Eigensolver::lapack) == PRINAX_EIGENSOLVER_LAPACK);

// OpenMP ends the process if it cannot start a thread, so an absurd count must not reach it.
constexpr int most_threads = 4096;

// No vector is longer than a matrix is wide.
constexpr Index longest_vector = Index{1} << 48;

void check_threads(std::int32_t limit) {
    if (limit < 0 || limit > most_threads)
        fail(Fault::argument, Reason::out_of_range, Argument("threads"), " is ", limit,
             ", but must be from 0 to ", most_threads);
}

template <class Change>
prinax_status change(prinax_options* options, const Change& apply) {
    return guarded([&] { apply(required(options, "options").options); });
}

template <class Valid>
std::vector<double> checked_vector(const double* values, Index length, Argument name,
                                   const char* rule, const Valid& valid) {
    if (length < 1 || length > longest_vector)
        fail(Fault::argument, Reason::shape, name, " has length ", length,
             ", but needs a value for each column");
    required(values, name);
    for (Index j = 0; j < length; ++j)
        if (!valid(values[j]))
            fail(Fault::argument, Reason::out_of_range, name, " is ", values[j], " for column ",
                 at_column(j), ", but must be ", rule);
    return {values, values + length};
}

} // namespace

int capi::threads_within(std::int32_t limit) {
    check_threads(limit);
    const int threads = available_threads(limit);
    keep_team_size(threads);
    return threads;
}

const Options& capi::options_or_defaults(const prinax_options* options) {
    static const Options defaults;
    return options ? options->options : defaults;
}

prinax_status prinax_options_create(prinax_options** options) {
    return guarded([&] {
        auto& result = required(options, "options");
        result = new prinax_options;
    });
}

void prinax_options_free(prinax_options* options) { delete options; }

prinax_status prinax_options_set_components(prinax_options* options, int64_t count) {
    return change(options, [&](Options& o) {
        if (count < 0)
            fail(Fault::argument, Reason::out_of_range, Argument("components"), " is ", count,
                 ", but cannot be negative");
        o.components = count;
        o.fraction = 0;
        o.rule = Rule::none;
    });
}

prinax_status prinax_options_set_fraction(prinax_options* options, double fraction) {
    return change(options, [&](Options& o) {
        if (!(fraction > 0 && fraction <= 1))
            fail(Fault::argument, Reason::out_of_range, Argument("fraction"), " is ", fraction,
                 ", but must be above 0 and at most 1");
        o.components = 0;
        o.fraction = fraction;
        o.rule = Rule::none;
    });
}

prinax_status prinax_options_set_seed(prinax_options* options, int64_t seed) {
    return change(options, [&](Options& o) { o.seed = static_cast<std::uint64_t>(seed); });
}

prinax_status prinax_options_set_center(prinax_options* options, int32_t enabled) {
    return change(options, [&](Options& o) {
        o.center_on_mean = enabled != 0;
        o.center = {};
    });
}

prinax_status prinax_options_set_center_vector(prinax_options* options, const double* center,
                                               int64_t length) {
    return change(options, [&](Options& o) {
        options->center = checked_vector(center, length, "center", "finite",
                                         [](double v) { return std::isfinite(v); });
        o.center_on_mean = false;
        o.center = options->center;
    });
}

prinax_status prinax_options_set_scale(prinax_options* options, int32_t enabled) {
    return change(options, [&](Options& o) {
        o.unit_variance = enabled != 0;
        o.scale = {};
    });
}

prinax_status prinax_options_set_scale_vector(prinax_options* options, const double* scale,
                                              int64_t length) {
    return change(options, [&](Options& o) {
        options->scale =
            checked_vector(scale, length, "scale", "positive, finite and not subnormal",
                           [](double v) { return v > 0 && std::isnormal(v); });
        o.unit_variance = false;
        o.scale = options->scale;
    });
}

prinax_status prinax_options_set_row_weights(prinax_options* options, const double* weights,
                                             int64_t length) {
    return change(options, [&](Options& o) {
        if (length < 0 || length > longest_vector)
            fail(Fault::argument, Reason::shape, Argument("row_weights", "the list of row weights"),
                 " has length ", length);
        if (length > 0) required(weights, "weights");
        options->row_weights = RowWeights::of({weights, static_cast<std::size_t>(length)});
        o.row_weights = length > 0 ? &options->row_weights : nullptr;
    });
}

prinax_status prinax_options_set_column_weights(prinax_options* options, const double* weights,
                                                int64_t length) {
    return change(options, [&](Options& o) {
        options->column_weights =
            length == 0
                ? std::vector<double>()
                : checked_vector(weights, length, {"column_weights", "the column weight"},
                                 "0, or positive, finite and not subnormal",
                                 [](double v) { return v == 0 || (v > 0 && std::isnormal(v)); });
        o.column_weights = options->column_weights;
    });
}

prinax_status prinax_options_set_rule(prinax_options* options, prinax_rule rule) {
    static_assert(static_cast<int>(Rule::minka) == PRINAX_RULE_MLE &&
                  static_cast<int>(Rule::horn) == PRINAX_RULE_PARALLEL &&
                  static_cast<int>(Rule::gavish_donoho) == PRINAX_RULE_GAVISH_DONOHO);
    return change(options, [&](Options& o) {
        if (rule < PRINAX_RULE_MLE || rule > PRINAX_RULE_GAVISH_DONOHO)
            fail(Fault::argument, Reason::out_of_range, Argument("rule"), " is ", rule,
                 ", which is not a PRINAX_RULE value");
        o.rule = static_cast<Rule>(rule);
        o.components = 0;
        o.fraction = 0;
    });
}

prinax_status prinax_options_set_missing(prinax_options* options, prinax_missing rule) {
    return change(options, [&](Options& o) {
        if (!is_missing_rule(rule))
            fail(Fault::argument, Reason::out_of_range, Argument("missing"), " is ", rule,
                 ", which names no rule");
        o.missing = static_cast<Missing>(rule);
    });
}

prinax_status prinax_options_set_fill_value(prinax_options* options, double value) {
    return change(options, [&](Options& o) { o.fill_value = value; });
}

prinax_status prinax_options_set_iterations(prinax_options* options, int32_t count) {
    return change(options, [&](Options& o) {
        if (count < 1)
            fail(Fault::argument, Reason::out_of_range, Argument("iterations"), " is ", count,
                 ", but must be at least 1");
        o.iterations = count;
    });
}

prinax_status prinax_options_set_ddof(prinax_options* options, double ddof) {
    return change(options, [&](Options& o) {
        if (!(ddof >= 0 && std::isfinite(ddof)))
            fail(Fault::argument, Reason::out_of_range, Argument("ddof"), " is ", ddof,
                 ", but must be finite and not negative");
        o.ddof = ddof;
    });
}

prinax_status prinax_options_set_whiten(prinax_options* options, int32_t enabled) {
    return change(options, [&](Options& o) { o.whiten = enabled != 0; });
}

prinax_status prinax_options_set_threads(prinax_options* options, int32_t threads) {
    return change(options, [&](Options& o) {
        check_threads(threads);
        o.threads = threads;
    });
}

prinax_status prinax_options_set_route(prinax_options* options, prinax_route route) {
    return change(options, [&](Options& o) {
        if (!is_route(route))
            fail(Fault::argument, Reason::out_of_range, Argument("route"), " is ", route,
                 ", which names no route");
        o.route = static_cast<Route>(route);
    });
}

prinax_status prinax_options_set_max_rank(prinax_options* options, int64_t rank) {
    return change(options, [&](Options&) {
        if (rank < 0)
            fail(Fault::argument, Reason::out_of_range, Argument("max_rank"), " is ", rank,
                 ", but cannot be negative");
        options->stream.max_rank = rank;
    });
}

prinax_status prinax_options_set_keep_scores(prinax_options* options, int32_t enabled) {
    return change(options, [&](Options&) { options->stream.keep_scores = enabled != 0; });
}

prinax_status prinax_options_set_eigensolver(prinax_options* options,
                                             prinax_eigensolver eigensolver) {
    return change(options, [&](Options& o) {
        if (!is_eigensolver(eigensolver))
            fail(Fault::argument, Reason::out_of_range, Argument("eigensolver"), " is ",
                 eigensolver, ", which names no eigensolver");
        o.eigensolver = static_cast<Eigensolver>(eigensolver);
    });
}

prinax_status prinax_options_set_column_names(prinax_options* options, const char* const* names,
                                              int64_t count) {
    return change(options, [&](Options& o) {
        if (count < 0 || count > longest_vector)
            fail(Fault::argument, Reason::shape, Argument("column_names", "the count of names"),
                 " is ", count, ", but must be 0 or the number of columns");
        if (count > 0) required(names, "names");
        for (Index j = 0; j < count; ++j)
            if (!names[j])
                fail(Fault::argument, Reason::null_pointer, Argument("column_names", "the name"),
                     " of column ", at_column(j), " is null");
        o.names =
            count > 0 ? std::make_shared<std::vector<std::string>>(names, names + count) : nullptr;
    });
}

prinax_status prinax_options_set_progress(prinax_options* options, prinax_progress report,
                                          void* context) {
    return change(options, [&](Options& o) { o.progress = {report, context}; });
}
