// Cutting and joining slices, of models and of streams.
#include "capi/handles.hpp"
#include "capi/status.hpp"

using namespace prinax;
using namespace prinax::capi;

namespace {

const Results& fields_of(const prinax_model* model, const char* name) {
    return required(model, name).model.results();
}

const BoundedState& fields_of(const prinax_stream* stream, const char* name) {
    const auto* const bounded = std::get_if<BoundedStream>(&required(stream, name).stream);
    if (!bounded) fail(Fault::argument, "only a stream of bounded rank has slices");
    return bounded->state();
}

Index width(const Results& results) { return results.columns(); }
Index width(const BoundedState& state) { return state.columns; }

template <class Handle>
auto cut(const Handle* handle, const char* name, Index first, Index count) {
    const auto& fields = fields_of(handle, name);
    const Index start = fields.first_column, end = start + width(fields);
    if (first < start || first > end || count < 0 || count > end - first)
        fail(Fault::argument, Reason::out_of_range, "a slice of ", count, " columns from column ",
             Position{first}, " is not within the ", width(fields), " that the ", name,
             " has from column ", Position{start});
    const Piece<std::remove_cvref_t<decltype(fields)>> piece{fields, {first - start, count}};
    return side_by_side(std::span(&piece, 1));
}

template <class Handle>
auto join(const Handle* const* slices, Index count) {
    if (count < 1)
        fail(Fault::argument, Reason::out_of_range, Argument("count"), " is ", count,
             ", but must be at least 1");
    const auto& first = fields_of(required(slices, "slices"), "slices");
    std::vector<Piece<std::remove_cvref_t<decltype(first)>>> pieces;
    for (Index i = 0, next = first.first_column; i < count; ++i) {
        const auto& fields = fields_of(slices[i], "slices");
        if (fields.first_column != next || fields.whole_columns != first.whole_columns)
            fail(Fault::argument, "the slices do not line up: slice ", Position{i},
                 " starts at column ", Position{fields.first_column}, " of ", fields.whole_columns,
                 ", not at column ", Position{next}, " of ", first.whole_columns);
        pieces.push_back({fields, {0, width(fields)}});
        next += width(fields);
    }
    return side_by_side(std::span(std::as_const(pieces)));
}

} // namespace

prinax_status prinax_model_slice(const prinax_model* model, int64_t first, int64_t count,
                                 prinax_model** slice) {
    return guarded([&] {
        auto& result = required(slice, "slice");
        result = new prinax_model(Model(cut(model, "model", first, count)));
    });
}

prinax_status prinax_model_join(const prinax_model* const* slices, int64_t count,
                                prinax_model** model) {
    return guarded([&] {
        auto& result = required(model, "model");
        Results all = join(slices, count);
        all.slice = all.columns() < all.whole_columns;
        result = new prinax_model(Model(std::move(all)));
    });
}

prinax_status prinax_stream_slice(const prinax_stream* stream, int64_t first, int64_t count,
                                  prinax_stream** slice) {
    return guarded([&] {
        auto& result = required(slice, "slice");
        result = new prinax_stream(BoundedStream(cut(stream, "stream", first, count)));
    });
}

prinax_status prinax_stream_join(const prinax_stream* const* slices, int64_t count,
                                 prinax_stream** stream) {
    return guarded([&] {
        auto& result = required(stream, "stream");
        result = new prinax_stream(BoundedStream(join(slices, count)));
    });
}
