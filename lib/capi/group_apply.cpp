// The collective calls on a model. A whole model is applied to each rank's own rows.
#include <array>

#include "capi/agreement.hpp"
#include "capi/apply.hpp"
#include "capi/group.hpp"
#include "capi/rotation.hpp"
#include "model/slice_transform.hpp"
#include "model/transform.hpp"
#include "source/split_source.hpp"
#include "stats/slice_diagnostics.hpp"

using namespace prinax;
using namespace prinax::capi;

namespace {

// Calls body(model, components, the group if the model is a slice), once the ranks agree.
template <class Body>
prinax_status together(const prinax_group* group, const prinax_model* handle, Index components,
                       FunctionRef<Setting(const Model&)> choice, const Body& body) {
    return guarded([&] {
        Group::run(checked_group(group), [&](Group& ranks) {
            const Model& model = required(handle, "model").model;
            const Results& results = model.results();
            const Index used = components_to_use(model, components);
            std::array<Setting, 4> settings{{{"model", static_cast<double>(results.slice)},
                                             {"model", fingerprint(results.singular_values.span())},
                                             {"components", static_cast<double>(used)},
                                             choice(model)}};
            agree(ranks, settings);
            if (results.slice)
                check_line_up(ranks, results.columns(), results.first_column,
                              results.whole_columns);
            body(model, used, results.slice ? &ranks : nullptr);
        });
    });
}

const auto no_choice = [](const Model&) { return Setting{"model", 0}; };

Data& placed(InputRows& input, Group* slices) {
    Data& rows = input.source();
    if (slices) rows.place(place_part(rows, Split::columns, *slices));
    return rows;
}

} // namespace

prinax_status prinax_group_transform(const prinax_group* group, const prinax_model* model,
                                     const prinax_view* x, const prinax_view* scores,
                                     int64_t components, prinax_whitening whitening,
                                     int32_t threads) {
    const auto choice = [&](const Model& m) {
        return Setting{"whitening", static_cast<double>(whitens(m, whitening))};
    };
    return together(group, model, components, choice, [&](const Model& m, Index c, Group* slices) {
        InputRows input(m, x, threads);
        Data& rows = placed(input, slices);
        (slices ? transform_slice : transform)(m, rows, input.output(scores, "scores", c),
                                               whitens(m, whitening), nullptr);
    });
}

prinax_status prinax_group_project(const prinax_group* group, const prinax_model* model,
                                   const prinax_view* x, const prinax_view* projection,
                                   int64_t components, int32_t threads) {
    return together(
        group, model, components, no_choice, [&](const Model& m, Index c, Group* slices) {
            InputRows input(m, x, threads);
            Data& rows = placed(input, slices);
            const MutableView out = input.output(projection, "projection", rows.columns());
            if (slices) return project_slice(m, rows, out, c);
            project(m, rows, out, c);
        });
}

prinax_status prinax_group_diagnose(const prinax_group* group, const prinax_model* model,
                                    const prinax_view* x, const prinax_view* scores,
                                    const prinax_view* t2, const prinax_view* q, int64_t components,
                                    int32_t threads) {
    return together(group, model, components, no_choice,
                    [&](const Model& m, Index c, Group* slices) {
                        InputRows input(m, x, threads);
                        Data& rows = placed(input, slices);
                        const Diagnosis out{input.optional_output(scores, "scores", c),
                                            input.optional_output(t2, "t2", 1),
                                            input.optional_output(q, "q", 1)};
                        if (slices) return diagnose_slice(m, rows, c, out);
                        diagnose(m, rows, c, out);
                    });
}

prinax_status prinax_group_varimax(const prinax_group* group, const prinax_model* model,
                                   int32_t normalize, const prinax_view* rotation,
                                   const prinax_view* patterns, double* variances,
                                   int64_t components, int32_t threads) {
    const auto choice = [&](const Model&) {
        return Setting{"normalize", normalize != 0 ? 1.0 : 0};
    };
    return together(group, model, components, choice, [&](const Model& m, Index c, Group* slices) {
        write_varimax(m, normalize != 0, rotation, patterns, variances, c, threads, slices);
    });
}
