#include "capi/apply.hpp"

#include "model/impute.hpp"
#include "model/sparse_rows.hpp"
#include "model/transform.hpp"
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

MutableView square_for(const Model& model, const prinax_view* view, const char* name) {
    return output_view(view, name, model.results().columns(), model.results().columns());
}

} // namespace

prinax_status prinax_transform(const prinax_model* model, const prinax_view* x,
                               const prinax_view* scores, int64_t components,
                               prinax_whitening whitening, int32_t threads) {
    return with_whole_model(model, [&](const Model& m) {
        InputRows input(m, x, threads);
        const MutableView out = input.output(scores, "scores", components_to_use(m, components));
        const bool whiten = whitens(m, whitening);
        if (input.sparse() && transform_few_entries(m, *input.sparse(), out, whiten)) return;
        transform(m, input.source(), out, whiten);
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
