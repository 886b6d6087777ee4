#include "fit/fit.hpp"

#include "capi/checks.hpp"
#include "capi/handles.hpp"
#include "capi/status.hpp"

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

Model checked_fit(const prinax_view* view, const Options& options, const prinax_view* scores,
                  int threads) {
    Input input(view, "x", threads);
    check_vectors(options, input.source());
    return fit(input.source(), options, checked_scores(input, options, scores));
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
        Data& data = input.source();
        Options without_names = chosen;
        without_names.names = {};
        check_vectors(without_names, data);
        refuse_imputation(chosen, "a covariance matrix");
        prinax::covariance(data, chosen,
                           input.output(covariance, "covariance", data.columns(), data.columns()));
    });
}
