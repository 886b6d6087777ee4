#include "capi/agreement.hpp"
#include "capi/checks.hpp"
#include "capi/handles.hpp"
#include "capi/status.hpp"
#include "fit/fit.hpp"
#include "source/split_source.hpp"

using namespace prinax;
using namespace prinax::capi;

namespace {

static_assert(static_cast<int>(Split::rows) == PRINAX_SPLIT_ROWS &&
              static_cast<int>(Split::columns) == PRINAX_SPLIT_COLUMNS);

// The model is handed over only once every rank has one.
template <class Make>
prinax_status make_model_together(const prinax_group* group, prinax_model** model,
                                  const Make& make) {
    return guarded([&] {
        std::unique_ptr<prinax_model> made;
        Group::run(checked_group(group), [&](Group& ranks) {
            required(model, "model");
            made = std::make_unique<prinax_model>(make(ranks));
        });
        *model = made.release();
    });
}

} // namespace

Collectives capi::checked_group(const prinax_group* group) {
    const auto& [rank, size, context, sum, maximum, broadcast] = required(group, "group");
    if (size < 1 || rank < 0 || rank >= size)
        fail(Fault::argument, "the group has rank ", rank, " of ", size);
    if (!sum || !maximum || !broadcast) fail(Fault::argument, "a callback of the group is null");
    return {rank, size, context, sum, maximum, broadcast};
}

prinax_status prinax_group_fit(const prinax_group* group, prinax_split split, const prinax_view* x,
                               const prinax_options* options, prinax_model** model,
                               const prinax_view* scores) {
    return make_model_together(group, model, [&](Group& ranks) {
        if (split != PRINAX_SPLIT_ROWS && split != PRINAX_SPLIT_COLUMNS)
            fail(Fault::argument, Reason::out_of_range, Argument("split"), " is ", split,
                 ", which is not a PRINAX_SPLIT value");
        const Options& own = options_or_defaults(options);
        Input input(x, "x", threads_within(own.threads));
        Data& part = input.source();
        check_vectors(own, part);
        const Options chosen = agreed(ranks, own, static_cast<Split>(split), part.columns());
        refuse_imputation(chosen, "a group");
        part.place(place_part(part, static_cast<Split>(split), ranks));
        return fit(part, chosen, checked_scores(input, chosen, scores));
    });
}

prinax_status prinax_group_stream_solve(const prinax_group* group, const prinax_stream* stream,
                                        const prinax_options* options, prinax_model** model) {
    return make_model_together(group, model, [&](Group& ranks) {
        const Stream& open = required(stream, "stream").stream;
        Options own = options_or_defaults(options);
        check_stream_options(own, open.state().columns);
        if (own.column_weights.empty()) own.column_weights = open.state().column_weights.span();
        return open.solve(agreed(ranks, own, Split::rows, open.state().columns),
                          threads_within(own.threads), &ranks);
    });
}
