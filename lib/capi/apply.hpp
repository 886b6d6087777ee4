// The checks that the calls on a model share. Each throws Fault::argument.
#pragma once

#include "capi/handles.hpp"
#include "capi/status.hpp"
#include "capi/thread_progress.hpp"
#include "capi/views.hpp"

namespace prinax::capi {

// How many leading components a `components` argument asks for.
Index components_to_use(const Model& model, Index asked);

bool whitens(const Model& model, prinax_whitening whitening);

void check_columns(const Model& model, Index columns);

// The dense input x.
View rows_for(const Model& model, const prinax_view* view);

// As output_view; but for NULL, a view with no columns.
inline MutableView optional_output(const prinax_view* view, const char* name, Index rows,
                                   Index columns, const View& input = {}) {
    return view ? output_view(view, name, rows, columns, input) : MutableView{};
}

template <class Body>
prinax_status with_model(const prinax_model* model, const Body& body) {
    return guarded([&] {
        const ThreadProgress progress;
        body(required(model, "model").model);
    });
}

// For a call that needs whole rows or whole axes.
template <class Body>
prinax_status with_whole_model(const prinax_model* model, const Body& body) {
    return with_model(model, [&](const Model& m) {
        if (m.results().slice)
            fail(Fault::argument, "the model is a slice of the columns, but this call needs them "
                                  "all: prinax_group_transform gives the scores");
        body(m);
    });
}

} // namespace prinax::capi
