#include "capi/checks.hpp"
#include "capi/handles.hpp"
#include "capi/status.hpp"
#include "capi/views.hpp"

using namespace prinax;
using namespace prinax::capi;

prinax_status prinax_stream_create(int64_t columns, const prinax_options* options,
                                   prinax_stream** stream) {
    return guarded([&] {
        auto& result = required(stream, "stream");
        if (columns < 1)
            fail(Fault::argument, Reason::out_of_range, Argument("columns"), " is ", columns,
                 ", but must be at least 1");
        const Options& chosen = options_or_defaults(options);
        check_stream_options(chosen, columns);
        result = new prinax_stream{Stream({columns, Buffer<double>(chosen.column_weights)})};
    });
}

void prinax_stream_free(prinax_stream* stream) { delete stream; }

prinax_status prinax_stream_push(prinax_stream* stream, const prinax_view* x, const double* weights,
                                 int32_t threads) {
    return guarded([&] {
        Stream& open = required(stream, "stream").stream;
        const int team = threads_within(threads);
        // One dense row goes without a Source, which takes as long to make as the row takes to add.
        if (x && x->kind == dense_input && x->rows == 1 && x->columns == open.state().columns &&
            !weights && open.try_push(input_view(x, "x")))
            return;
        Input input(x, "x", team);
        Data& batch = input.source();
        if (batch.columns() != open.state().columns)
            fail(Fault::argument, Reason::shape, Argument("x"), " has ", batch.columns(),
                 " columns, but the stream has ", open.state().columns);
        open.push(batch, {weights, weights ? static_cast<std::size_t>(batch.rows()) : 0});
    });
}

prinax_status prinax_stream_merge(prinax_stream* stream, const prinax_stream* other,
                                  int32_t threads) {
    return guarded([&] {
        required(stream, "stream")
            .stream.merge(required(other, "other").stream, threads_within(threads));
    });
}

prinax_status prinax_stream_solve(const prinax_stream* stream, const prinax_options* options,
                                  prinax_model** model) {
    return guarded([&] {
        const Stream& open = required(stream, "stream").stream;
        auto& result = required(model, "model");
        const Options& chosen = options_or_defaults(options);
        check_stream_options(chosen, open.state().columns);
        result = new prinax_model(open.solve(chosen, threads_within(chosen.threads), nullptr));
    });
}

int64_t prinax_stream_rows(const prinax_stream* stream) {
    return stream ? stream->stream.state().rows : 0;
}

int64_t prinax_stream_columns(const prinax_stream* stream) {
    return stream ? stream->stream.state().columns : 0;
}
