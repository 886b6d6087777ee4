#include "capi/handles.hpp"
#include "capi/input.hpp"
#include "capi/status.hpp"
#include "capi/views.hpp"
#include "pca/transform.hpp"
#include "stats/probabilistic.hpp"

using namespace prinax;
using namespace prinax::capi;

namespace {

Index components_to_use(const Model& model, Index asked) {
    const Index k = model.results().components();
    if (asked < 0 || asked > k)
        fail(Fault::argument, "components is ", asked, ", but the model has ", k);
    return asked > 0 ? asked : k;
}

bool whitens(const Model& model, prinax_whitening whitening) {
    if (whitening < PRINAX_WHITEN_AS_FITTED || whitening > PRINAX_WHITEN_YES)
        fail(Fault::argument, "whitening is ", whitening, ", which is not a PRINAX_WHITEN value");
    return whitening == PRINAX_WHITEN_AS_FITTED ? model.results().whiten
                                                : whitening == PRINAX_WHITEN_YES;
}

void check_columns(const Model& model, Index columns) {
    if (columns != model.results().columns())
        fail(Fault::argument, "x has ", columns, " columns, but the model has ",
             model.results().columns());
}

View rows_for(const Model& model, const prinax_view* view) {
    const View x = input_view(view, "x");
    check_columns(model, x.columns);
    return x;
}

MutableView square_for(const Model& model, const prinax_view* view, const char* name) {
    return output_view(view, name, model.results().columns(), model.results().columns());
}

template <class Body>
prinax_status with_model(const prinax_model* model, const Body& body) {
    return guarded([&] { body(required(model, "model").model); });
}

} // namespace

prinax_status prinax_transform(const prinax_model* model, const prinax_view* x,
                               const prinax_view* scores, int64_t components,
                               prinax_whitening whitening, int32_t threads) {
    return with_model(model, [&](const Model& m) {
        Input input(x, "x", threads_within(threads));
        Source& rows = input.source();
        check_columns(m, rows.columns());
        transform(m, rows,
                  input.output(scores, "scores", rows.rows(), components_to_use(m, components)),
                  whitens(m, whitening));
    });
}

prinax_status prinax_inverse_transform(const prinax_model* model, const prinax_view* scores,
                                       const prinax_view* x, int64_t components,
                                       prinax_whitening whitening, int32_t threads) {
    return with_model(model, [&](const Model& m) {
        const View in = input_view(scores, "scores");
        const Index used = components_to_use(m, components);
        if (in.columns != used)
            fail(Fault::argument, "scores has ", in.columns, " columns, but ", used,
                 " components are in use");
        inverse_transform(m, in, output_view(x, "x", in.rows, m.results().columns(), in),
                          whitens(m, whitening), threads_within(threads));
    });
}

prinax_status prinax_project(const prinax_model* model, const prinax_view* x,
                             const prinax_view* projection, int64_t components, int32_t threads) {
    return with_model(model, [&](const Model& m) {
        const View rows = rows_for(m, x);
        project(m, rows, output_view(projection, "projection", rows.rows, rows.columns, rows),
                components_to_use(m, components), threads_within(threads));
    });
}

prinax_status prinax_model_covariance(const prinax_model* model, const prinax_view* covariance,
                                      int32_t threads) {
    return with_model(model, [&](const Model& m) {
        model_covariance(m, square_for(m, covariance, "covariance"), threads_within(threads));
    });
}

prinax_status prinax_model_precision(const prinax_model* model, const prinax_view* precision,
                                     int32_t threads) {
    return with_model(model, [&](const Model& m) {
        model_precision(m, square_for(m, precision, "precision"), threads_within(threads));
    });
}

prinax_status prinax_log_likelihood(const prinax_model* model, const prinax_view* x,
                                    const prinax_view* log_likelihood, int32_t threads) {
    return with_model(model, [&](const Model& m) {
        const View rows = rows_for(m, x);
        prinax::log_likelihood(m, rows,
                               output_view(log_likelihood, "log_likelihood", rows.rows, 1, rows),
                               threads_within(threads));
    });
}
