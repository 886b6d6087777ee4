#include "stats/diagnostics.hpp"

#include <cmath>

#include "capi/apply.hpp"
#include "stats/limits.hpp"
#include "stats/loadings.hpp"

using namespace prinax;
using namespace prinax::capi;

namespace {

static_assert(static_cast<int>(Share::t2) == PRINAX_SHARE_T2 &&
              static_cast<int>(Share::q) == PRINAX_SHARE_Q &&
              static_cast<int>(Share::cos2) == PRINAX_SHARE_COS2 &&
              static_cast<int>(Share::rows) == PRINAX_SHARE_ROWS);

prinax_status write_limit(decltype(t2_limit) find, const prinax_model* model, double confidence,
                          Index components, double* limit) {
    return with_model(model, [&](const Model& m) {
        double& result = required(limit, "limit");
        if (!(confidence > 0 && confidence < 1))
            fail(Fault::argument, Reason::out_of_range, Argument("confidence"), " is ", confidence,
                 ", but must be between 0 and 1");
        result = find(m, confidence, components_to_use(m, components));
    });
}

MutableView shaped_as_axes(const Model& model, const prinax_view* view, const char* name) {
    return output_view(view, name, model.results().components(), model.results().columns());
}

} // namespace

prinax_status prinax_diagnose(const prinax_model* model, const prinax_view* x,
                              const prinax_view* scores, const prinax_view* t2,
                              const prinax_view* q, int64_t components, int32_t threads) {
    return with_whole_model(model, [&](const Model& m) {
        InputRows input(m, x, threads);
        const Index c = components_to_use(m, components);
        diagnose(m, input.source(), c,
                 {input.optional_output(scores, "scores", c), input.optional_output(t2, "t2", 1),
                  input.optional_output(q, "q", 1)});
    });
}

prinax_status prinax_contributions(const prinax_model* model, const prinax_view* x,
                                   prinax_share share, const prinax_view* contributions,
                                   int64_t components, int32_t threads) {
    return with_whole_model(model, [&](const Model& m) {
        if (share < PRINAX_SHARE_T2 || share > PRINAX_SHARE_ROWS)
            fail(Fault::argument, Reason::out_of_range, Argument("share"), " is ", share,
                 ", which is not a PRINAX_SHARE value");
        const auto kind = static_cast<Share>(share);
        InputRows input(m, x, threads);
        const Index c = components_to_use(m, components),
                    columns = is_by_column(kind) ? m.results().columns() : c;
        prinax::contributions(m, input.source(), c, kind,
                              input.output(contributions, "contributions", columns));
    });
}

prinax_status prinax_model_t2_limit(const prinax_model* model, double confidence,
                                    int64_t components, double* limit) {
    return write_limit(t2_limit, model, confidence, components, limit);
}

prinax_status prinax_model_q_limit(const prinax_model* model, double confidence, int64_t components,
                                   double* limit) {
    return write_limit(q_limit, model, confidence, components, limit);
}

prinax_status prinax_model_fitted_t2_limit(const prinax_model* model, double confidence,
                                           int64_t components, double* limit) {
    return write_limit(fitted_t2_limit, model, confidence, components, limit);
}

prinax_status prinax_model_fitted_q_limit(const prinax_model* model, double confidence,
                                          int64_t components, double* limit) {
    return write_limit(fitted_q_limit, model, confidence, components, limit);
}

prinax_status prinax_model_data_axes(const prinax_model* model, const prinax_view* axes) {
    return with_model(model,
                      [&](const Model& m) { data_axes(m, shaped_as_axes(m, axes, "axes")); });
}

prinax_status prinax_model_correlations(const prinax_model* model,
                                        const prinax_view* correlations) {
    return with_model(model, [&](const Model& m) {
        prinax::correlations(m, shaped_as_axes(m, correlations, "correlations"));
    });
}

prinax_status prinax_model_as_affine(const prinax_model* model, const prinax_view* matrix,
                                     double* offsets, int64_t components,
                                     prinax_whitening whitening) {
    return with_whole_model(model, [&](const Model& m) {
        const MutableView out =
            output_view(matrix, "matrix", components_to_use(m, components), m.results().columns());
        required(offsets, "offsets");
        as_affine(m, out, offsets, whitens(m, whitening));
    });
}

prinax_status prinax_model_variance_errors(const prinax_model* model, double samples,
                                           double* errors) {
    return with_model(model, [&](const Model& m) {
        if (!(samples >= 0 && std::isfinite(samples)))
            fail(Fault::argument, Reason::out_of_range, Argument("samples"), " is ", samples,
                 ", but must be finite and not negative");
        required(errors, "errors");
        variance_errors(m, samples > 0 ? samples : m.results().independent_rows(), errors);
    });
}
