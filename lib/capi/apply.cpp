#include "capi/apply.hpp"

#include <array>

#include "capi/agreement.hpp"
#include "model/impute.hpp"
#include "model/slice_transform.hpp"
#include "model/sparse_rows.hpp"
#include "model/transform.hpp"
#include "source/split_source.hpp"
#include "stats/probabilistic.hpp"

using namespace prinax;
using namespace prinax::capi;

Index capi::components_to_use(const Model& model, Index asked) {
    const Index k = model.results().components();
    if (asked < 0 || asked > k)
        fail(Fault::argument, asked < 0 ? Reason::out_of_range : Reason::too_many_components,
             Argument("components"), " is ", asked, ", but the model has ", k);
    return asked > 0 ? asked : k;
}

bool capi::whitens(const Model& model, prinax_whitening whitening) {
    if (whitening < PRINAX_WHITEN_AS_FITTED || whitening > PRINAX_WHITEN_YES)
        fail(Fault::argument, Reason::out_of_range, Argument("whitening"), " is ", whitening,
             ", which is not a PRINAX_WHITEN value");
    return whitening == PRINAX_WHITEN_AS_FITTED ? model.results().whiten
                                                : whitening == PRINAX_WHITEN_YES;
}

InputRows::InputRows(const Model& model, const prinax_view* x, std::int32_t threads)
    : Input(x, "x", threads_within(threads)) {
    if (source().columns() != model.results().columns())
        fail(Fault::argument, Reason::shape, Argument("x"), " has ", source().columns(),
             " columns, but the model has ", model.results().columns());
}

namespace {

// Collective.
void place_slice(const Results& results, Data& part, Group& ranks) {
    const Placement place = place_part(part, Split::columns, ranks);
    if (place.first_column != results.first_column || place.whole_columns != results.whole_columns)
        fail(Fault::argument, "the slices do not line up: that of rank ", ranks.rank(),
             " starts at column ", Position{results.first_column}, " of ", results.whole_columns,
             ", but its x at column ", Position{place.first_column}, " of ", place.whole_columns);
    part.place(place);
}

void transform_input(const Model& model, Group* ranks, const prinax_view* x,
                     const prinax_view* scores, Index components, prinax_whitening whitening,
                     std::int32_t threads) {
    const Results& results = model.results();
    InputRows input(model, x, threads);
    Data& rows = input.source();
    const MutableView out = input.output(scores, "scores", components_to_use(model, components));
    const bool whiten = whitens(model, whitening);
    if (ranks) {
        std::array<Setting, 4> settings{{{"model", static_cast<double>(results.slice)},
                                         {"model", fingerprint(results.singular_values.span())},
                                         {"components", static_cast<double>(out.columns)},
                                         {"whitening", static_cast<double>(whiten)}}};
        agree(*ranks, settings);
    }
    if (results.slice) {
        place_slice(results, rows, *ranks);
        return transform_slice(model, rows, out, whiten);
    }
    if (input.sparse() && transform_few_entries(model, *input.sparse(), out, whiten)) return;
    transform(model, rows, out, whiten);
}

MutableView square_for(const Model& model, const prinax_view* view, const char* name) {
    return output_view(view, name, model.results().columns(), model.results().columns());
}

} // namespace

prinax_status prinax_transform(const prinax_model* model, const prinax_view* x,
                               const prinax_view* scores, int64_t components,
                               prinax_whitening whitening, int32_t threads) {
    return with_whole_model(model, [&](const Model& m) {
        transform_input(m, nullptr, x, scores, components, whitening, threads);
    });
}

prinax_status prinax_group_transform(const prinax_group* group, const prinax_model* model,
                                     const prinax_view* x, const prinax_view* scores,
                                     int64_t components, prinax_whitening whitening,
                                     int32_t threads) {
    return guarded([&] {
        Group::run(checked_group(group), [&](Group& ranks) {
            transform_input(required(model, "model").model, &ranks, x, scores, components,
                            whitening, threads);
        });
    });
}

prinax_status prinax_inverse_transform(const prinax_model* model, const prinax_view* scores,
                                       const prinax_view* x, int64_t components,
                                       prinax_whitening whitening, int32_t threads) {
    return with_model(model, [&](const Model& m) {
        Input input(scores, "scores", threads_within(threads));
        Data& in = input.source();
        const Index used = components_to_use(m, components);
        if (in.columns() != used)
            fail(Fault::argument, Reason::shape, Argument("scores"), " has ", in.columns(),
                 " columns, but ", used, " components are in use");
        inverse_transform(m, in, input.output(x, "x", in.rows(), m.results().columns()),
                          whitens(m, whitening));
    });
}

prinax_status prinax_project(const prinax_model* model, const prinax_view* x,
                             const prinax_view* projection, int64_t components, int32_t threads) {
    return with_whole_model(model, [&](const Model& m) {
        InputRows input(m, x, threads);
        project(m, input.source(), input.output(projection, "projection", m.results().columns()),
                components_to_use(m, components));
    });
}

prinax_status prinax_impute(const prinax_model* model, const prinax_view* x,
                            const prinax_view* completed, int32_t threads) {
    return with_whole_model(model, [&](const Model& m) {
        InputRows input(m, x, threads);
        impute(m, input.source(), input.output(completed, "completed", m.results().columns()));
    });
}

prinax_status prinax_model_covariance(const prinax_model* model, const prinax_view* covariance,
                                      int32_t threads) {
    return with_whole_model(model, [&](const Model& m) {
        model_covariance(m, square_for(m, covariance, "covariance"), threads_within(threads));
    });
}

prinax_status prinax_model_precision(const prinax_model* model, const prinax_view* precision,
                                     int32_t threads) {
    return with_whole_model(model, [&](const Model& m) {
        model_precision(m, square_for(m, precision, "precision"), threads_within(threads));
    });
}

prinax_status prinax_log_likelihood(const prinax_model* model, const prinax_view* x,
                                    const prinax_view* log_likelihood, int32_t threads) {
    return with_whole_model(model, [&](const Model& m) {
        InputRows input(m, x, threads);
        prinax::log_likelihood(m, input.source(),
                               input.output(log_likelihood, "log_likelihood", 1));
    });
}
