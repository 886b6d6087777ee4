#include "pca/fit.hpp"

#include "capi/handles.hpp"
#include "capi/input.hpp"
#include "capi/status.hpp"
#include "pca/covariance.hpp"

using namespace prinax;
using namespace prinax::capi;

// Fits alternate between two slots, so that one that fails leaves the last model whole.
struct prinax_workspace {
    struct Slot {
        Arena arena;
        std::optional<prinax_model> model;
    };
    Slot slots[2];
    int current = 0;
};

namespace {

void check_length(std::size_t length, const char* name, Index columns) {
    if (length > 0 && static_cast<Index>(length) != columns)
        fail(Fault::argument, name, " has length ", length, ", but x has ", columns, " columns");
}

void check_shape(const Source& x, const Options& options) {
    const Index n = x.rows();
    if (n == 0) fail(Fault::argument, "x has no rows");
    if (x.columns() == 0) fail(Fault::argument, "x has no columns");
    if (static_cast<double>(n) <= options.ddof)
        fail(Fault::argument, "x has too few rows: ", n, n == 1 ? " row" : " rows",
             " with ddof = ", options.ddof, " leaves no degree of freedom");
    check_length(options.center.size(), "center", x.columns());
    check_length(options.scale.size(), "scale", x.columns());
}

Model checked_fit(const prinax_view* view, const Options& options, const prinax_view* scores,
                  int threads) {
    Input input(view, "x", threads);
    Source& x = input.source();
    check_shape(x, options);
    check_length(options.names ? options.names->size() : 0, "the list of column names",
                 x.columns());
    const Index most = std::min(x.rows(), x.columns());
    if (options.components > most)
        fail(Fault::argument, "components is ", options.components, ", but x, being ", x.rows(),
             " x ", x.columns(), ", has at most ", most);
    std::optional<MutableView> out;
    if (scores)
        out = input.output(scores, "scores", x.rows(),
                           options.components > 0 ? options.components : most);
    return fit(x, options, out);
}

} // namespace

prinax_status prinax_fit(const prinax_view* x, const prinax_options* options, prinax_model** model,
                         const prinax_view* scores) {
    return guarded([&] {
        auto& result = required(model, "model");
        const Options& chosen = options_or_defaults(options);
        result = new prinax_model{checked_fit(x, chosen, scores, threads_within(chosen.threads))};
    });
}

prinax_status prinax_workspace_create(prinax_workspace** workspace) {
    return guarded([&] {
        auto& result = required(workspace, "workspace");
        result = new prinax_workspace;
    });
}

void prinax_workspace_free(prinax_workspace* workspace) { delete workspace; }

prinax_status prinax_workspace_fit(prinax_workspace* workspace, const prinax_view* x,
                                   const prinax_options* options, const prinax_model** model,
                                   const prinax_view* scores) {
    return guarded([&] {
        auto& [slots, current] = required(workspace, "workspace");
        auto& result = required(model, "model");
        auto& [arena, fitted] = slots[1 - current];
        {
            const Arena::Use use(arena);
            result = &fitted.emplace(checked_fit(x, options_or_defaults(options), scores, 1));
        }
        slots[current].model.reset();
        current = 1 - current;
        for (auto& slot : slots) slot.arena.reserve(arena.demand());
    });
}

prinax_status prinax_covariance(const prinax_view* x, const prinax_options* options,
                                const prinax_view* covariance) {
    return guarded([&] {
        const Options& chosen = options_or_defaults(options);
        Input input(x, "x", threads_within(chosen.threads));
        Source& data = input.source();
        check_shape(data, chosen);
        prinax::covariance(data, chosen,
                           input.output(covariance, "covariance", data.columns(), data.columns()));
    });
}
