// The checks that the calls on a model share. Each throws Fault::argument.
#pragma once

#include "capi/handles.hpp"
#include "capi/input.hpp"
#include "capi/status.hpp"
#include "capi/thread_progress.hpp"
#include "capi/views.hpp"

namespace prinax::capi {

// How many leading components a `components` argument asks for.
Index components_to_use(const Model& model, Index asked);

bool whitens(const Model& model, prinax_whitening whitening);

// The input x, whose columns are known to be the model's.
struct InputRows : Input {
    InputRows(const Model& model, const prinax_view* x, std::int32_t threads);

    // Checks an output that has a row for each row of x.
    MutableView output(const prinax_view* view, Argument name, Index columns) {
        return Input::output(view, name, source().rows(), columns);
    }

    // The same; but for NULL, a view with no columns.
    MutableView optional_output(const prinax_view* view, Argument name, Index columns) {
        return view ? output(view, name, columns) : MutableView{};
    }
};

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
            fail(Fault::argument,
                 "the model is a slice of the columns, but this call needs them "
                 "all: join the slices, or make a collective call such as prinax_group_transform");
        body(m);
    });
}

} // namespace prinax::capi
