#include <array>

#include "capi/agreement.hpp"
#include "capi/checks.hpp"
#include "capi/group.hpp"
#include "capi/views.hpp"

using namespace prinax;
using namespace prinax::capi;

namespace {

Index columns_of(const prinax_stream& handle) {
    return std::visit([](const auto& open) { return open.state().columns; }, handle.stream);
}

const BoundedState* bounded_state(const prinax_stream* handle) {
    const auto* const bounded = handle ? std::get_if<BoundedStream>(&handle->stream) : nullptr;
    return bounded ? &bounded->state() : nullptr;
}

// For a call that one process makes alone.
template <class Handle>
Handle& whole(Handle* handle, const char* name) {
    if (prinax_stream_whole_columns(handle) != columns_of(required(handle, name)))
        fail(Fault::argument, Argument(name),
             " is a slice of the columns, but this call needs them "
             "all: make the collective call, or join the slices");
    return *handle;
}

// Collective. Checks that the ranks have the slices of one stream, in order.
void check_slices(const BoundedState& state, Group& ranks) {
    if (ranks.size() > 1 && maximum_over(&ranks, state.columns < state.whole_columns) == 0)
        fail(Fault::argument, "each rank has a whole stream of bounded rank: open it with the "
                              "columns split, or merge streams that have different rows");
    std::array<Setting, 5> settings{{{"max_rank", static_cast<double>(state.max_rank)},
                                     {"keep_scores", static_cast<double>(state.keeps_scores)},
                                     {"the stream's rows", static_cast<double>(state.rows)},
                                     {"the stream's weight", state.folded.weight},
                                     {"the stream's bound", state.folded.loss.bound}}};
    agree(ranks, settings);
    check_line_up(ranks, state.columns, state.first_column, state.whole_columns);
}

StreamOptions kind_of(const prinax_options* options) {
    return options ? options->stream : StreamOptions{};
}

std::unique_ptr<prinax_stream> open_stream(Index columns, const Options& options,
                                           const StreamOptions& kind, Group* slices) {
    if (kind.max_rank > 0)
        return std::make_unique<prinax_stream>(BoundedStream(columns, options, kind, slices));
    if (slices || kind.keep_scores)
        fail(Fault::argument, slices ? Argument("split", "a split of the columns") : "keep_scores",
             " needs a stream of bounded rank: ", Advice{"set max_rank"});
    return std::make_unique<prinax_stream>(
        Stream({columns, Buffer<double>(options.column_weights)}));
}

const Options& checked_opening(Index columns, Index least, const prinax_options* options) {
    if (columns < least)
        fail(Fault::argument, Reason::out_of_range, Argument("columns"), " is ", columns,
             ", but must be at least ", least);
    const Options& chosen = options_or_defaults(options);
    check_stream_options(chosen, columns);
    return chosen;
}

std::span<const double> checked_batch(const prinax_stream& handle, const Data& batch,
                                      const double* weights) {
    if (batch.columns() != columns_of(handle))
        fail(Fault::argument, Reason::shape, Argument("x"), " has ", batch.columns(),
             " columns, but the stream has ", columns_of(handle));
    return {weights, weights ? static_cast<std::size_t>(batch.rows()) : 0};
}

} // namespace

prinax_status prinax_stream_create(int64_t columns, const prinax_options* options,
                                   prinax_stream** stream) {
    return guarded([&] {
        auto& result = required(stream, "stream");
        result =
            open_stream(columns, checked_opening(columns, 1, options), kind_of(options), nullptr)
                .release();
    });
}

prinax_status prinax_group_stream_create(const prinax_group* group, prinax_split split,
                                         int64_t columns, const prinax_options* options,
                                         prinax_stream** stream) {
    return make_together(group, stream, "stream", [&](Group& ranks) {
        const Split way = checked_split(split);
        const bool by_rows = way == Split::rows;
        const StreamOptions kind = kind_of(options);
        const Options chosen =
            agreed(ranks, checked_opening(columns, by_rows, options), way, columns);
        std::array<Setting, 3> settings{{{"max_rank", static_cast<double>(kind.max_rank)},
                                         {"keep_scores", static_cast<double>(kind.keep_scores)},
                                         {"columns", by_rows ? static_cast<double>(columns) : 0}}};
        agree(ranks, settings);
        if (by_rows && kind.max_rank > 0)
            fail(
                Fault::argument, Argument("split", "a split of the rows"),
                " needs a stream without max_rank: split the columns, or merge the ranks' streams");
        return open_stream(columns, chosen, kind, by_rows ? nullptr : &ranks);
    });
}

void prinax_stream_free(prinax_stream* stream) { delete stream; }

prinax_status prinax_stream_push(prinax_stream* stream, const prinax_view* x, const double* weights,
                                 int32_t threads) {
    return guarded([&] {
        Stream* const exact = std::get_if<Stream>(&required(stream, "stream").stream);
        const int team = threads_within(threads);
        // One dense row goes without a Source, which takes as long to make as the row takes to add.
        if (exact && x && x->kind == dense_input && x->rows == 1 &&
            x->columns == exact->state().columns && !weights && exact->try_push(input_view(x, "x")))
            return;
        Input input(x, "x", team);
        const auto each = checked_batch(whole(stream, "stream"), input.source(), weights);
        if (exact) return exact->push(input.source(), each);
        std::get<BoundedStream>(stream->stream).push(input.source(), each, nullptr);
    });
}

prinax_status prinax_group_stream_push(const prinax_group* group, prinax_stream* stream,
                                       const prinax_view* x, const double* weights,
                                       int32_t threads) {
    return guarded([&] {
        Group::run(checked_group(group), [&](Group& ranks) {
            auto* const slice = std::get_if<BoundedStream>(&required(stream, "stream").stream);
            if (!slice)
                fail(Fault::argument, Argument("stream"),
                     " splits the rows, so each rank pushes "
                     "alone: for a part of each row, open it with the columns split");
            Input input(x, "x", threads_within(threads));
            const auto each = checked_batch(*stream, input.source(), weights);
            check_slices(slice->state(), ranks);
            std::array<Setting, 2> settings{
                {{"the rows of x", static_cast<double>(input.source().rows())},
                 {"weights", fingerprint(each)}}};
            agree(ranks, settings);
            slice->push(input.source(), each, &ranks);
        });
    });
}

prinax_status prinax_stream_merge(prinax_stream* stream, const prinax_stream* other,
                                  int32_t threads) {
    return guarded([&] {
        auto& into = whole(stream, "stream").stream;
        const auto& from = whole(other, "other").stream;
        if (columns_of(*other) != columns_of(*stream))
            fail(Fault::argument, "the other stream has ", columns_of(*other),
                 " columns, but this one has ", columns_of(*stream));
        if (from.index() != into.index())
            fail(Fault::argument, "one stream has a max_rank, and the other has none");
        std::visit([&]<class Kind>(
                       Kind& open) { open.merge(std::get<Kind>(from), threads_within(threads)); },
                   into);
    });
}

prinax_status prinax_stream_solve(const prinax_stream* stream, const prinax_options* options,
                                  prinax_model** model) {
    return guarded([&] {
        const prinax_stream& handle = whole(stream, "stream");
        auto& result = required(model, "model");
        const Options& chosen = options_or_defaults(options);
        check_stream_options(chosen, columns_of(handle));
        result = new prinax_model(std::visit(
            [&](const auto& open) {
                return open.solve(chosen, threads_within(chosen.threads), nullptr);
            },
            handle.stream));
    });
}

prinax_status prinax_group_stream_solve(const prinax_group* group, const prinax_stream* stream,
                                        const prinax_options* options, prinax_model** model) {
    return make_together(group, model, "model", [&](Group& ranks) {
        const Index columns = columns_of(required(stream, "stream"));
        Options own = options_or_defaults(options);
        check_stream_options(own, columns);
        const int threads = threads_within(own.threads);
        if (const auto* const slice = std::get_if<BoundedStream>(&stream->stream)) {
            check_slices(slice->state(), ranks);
            return std::make_unique<prinax_model>(
                slice->solve(agreed(ranks, own, Split::columns, columns), threads, &ranks));
        }
        const Stream& open = std::get<Stream>(stream->stream);
        if (own.column_weights.empty()) own.column_weights = open.state().column_weights.span();
        return std::make_unique<prinax_model>(
            open.solve(agreed(ranks, own, Split::rows, columns), threads, &ranks));
    });
}

int64_t prinax_stream_rows(const prinax_stream* stream) {
    if (!stream) return 0;
    return std::visit([](const auto& open) { return open.state().rows; }, stream->stream);
}

int64_t prinax_stream_columns(const prinax_stream* stream) {
    return stream ? columns_of(*stream) : 0;
}

int64_t prinax_stream_max_rank(const prinax_stream* stream) {
    const BoundedState* const state = bounded_state(stream);
    return state ? state->max_rank : 0;
}

int64_t prinax_stream_whole_columns(const prinax_stream* stream) {
    const BoundedState* const state = bounded_state(stream);
    return state ? state->whole_columns : prinax_stream_columns(stream);
}

int64_t prinax_stream_first_column(const prinax_stream* stream) {
    const BoundedState* const state = bounded_state(stream);
    return state ? state->first_column : 0;
}
