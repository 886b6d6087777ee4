#include "io/stream_format.hpp"

#include <numeric>

#include "stream/batch.hpp"

namespace prinax {
namespace {

// Which arrays a stream has.
enum Part : std::int32_t {
    column_weights = 1,
    summary = 2,
    basis = 4,
    pending_weights = 8,
    all_parts = 15
};

constexpr Index scalar_bytes = 3 * 8 + 2 * 4 + 8;

std::int32_t parts_of(const StreamState& state) {
    return (state.column_weights.empty() ? 0 : column_weights) |
           (state.summary.empty() ? 0 : summary) | (state.summary.basis.rows() > 0 ? basis : 0) |
           (state.pending.weighted ? pending_weights : 0);
}

// The float64 values after the scalars.
Index count_values(Index p, Index pending, std::int32_t parts) {
    return (parts & column_weights ? p : 0) +
           (parts & summary ? 1 + 5 * p + p * (p + 1) / 2 + 2 * Summary::sums_for(p) : 0) +
           (parts & basis ? p * p : 0) + pending * (p + (parts & pending_weights ? 1 : 0));
}

// Calls visit(values, count) for each array, in file order.
template <class State, class Visitor>
void for_each_array(State& state, std::int32_t parts, const Visitor& visit) {
    const Index p = state.columns;
    if (parts & column_weights) visit(state.column_weights.data(), p);
    if (parts & summary) {
        auto& [settled, vectors, budget, sums, remainders] = state.summary;
        visit(&settled.weight, 1);
        for (auto* const array : {&settled.columns.origin, &settled.columns.offset,
                                  &settled.columns.spread, &settled.unit, &budget})
            visit(array->data(), p);
        for (Index j = 0; j < p; ++j) visit(settled.rows.column(j), j + 1);
        for (auto* const array : {&sums, &remainders}) visit(array->data(), array->size());
        if (parts & basis) visit(vectors.data(), p * p);
    }
    visit(state.pending.values.data(), state.pending.count * p);
    if (parts & pending_weights) visit(state.pending.weights.data(), state.pending.count);
}

void make_room(StreamState& state, Index pending, std::int32_t parts) {
    const Index p = state.columns;
    if (parts & column_weights) state.column_weights = Buffer<double>(p);
    if (parts & summary)
        state.summary = {Factor{0, Columns::zeros(p), Buffer<double>(p), Matrix(p, p, 0.0)},
                         parts & basis ? Matrix(p, p) : Matrix(), Buffer<double>(p),
                         Buffer<double>(Summary::sums_for(p)),
                         Buffer<double>(Summary::sums_for(p))};
    if (pending == 0) return;
    state.pending = Stream::room_for_pending(p);
    state.pending.count = pending;
    state.pending.weighted = (parts & pending_weights) != 0;
    std::fill_n(state.pending.weights.data(), pending, 1.0);
}

// A checksum does not stop a file that another program wrote wrongly.
bool plausible(const StreamState& state, std::int32_t parts) {
    const auto within = [](std::span<const double> values, double least, double most) {
        return std::ranges::all_of(values,
                                   [&](double value) { return value >= least && value <= most; });
    };
    constexpr double largest = std::numeric_limits<double>::max(), moderate = 1e40;
    const auto& [settled, vectors, budget, sums, remainders] = state.summary;
    const PendingRows& pending = state.pending;
    const auto count = static_cast<std::size_t>(pending.count);
    const bool summary_is_plausible =
        !(parts & summary) ||
        (settled.weight > 0 && settled.weight <= moderate && sums[sums.size() - 1] >= 0 &&
         within(settled.columns.origin.span(), -largest, largest) &&
         within(settled.columns.offset.span(), -largest, largest) &&
         within(settled.columns.spread.span(), 0, largest) &&
         within(settled.unit.span(), std::numeric_limits<double>::min(), largest) &&
         within(budget.span(), 0, moderate) && within(settled.rows.span(), -moderate, moderate) &&
         within(sums.span(), -moderate, moderate) &&
         within(remainders.span(), -moderate, moderate) && within(vectors.span(), -2, 2));
    return summary_is_plausible && state.squared_weights >= 0 &&
           state.squared_weights <= moderate * moderate &&
           within(state.column_weights.span(), 0, largest) &&
           within(pending.values.span().first(count * static_cast<std::size_t>(state.columns)),
                  -largest_pending_value, largest_pending_value) &&
           within(pending.weights.span().first(count), least_row_weight, most_total_weight);
}

// Version 1 kept only the total of the weights in the summary, and took them to count rows.
double squares_in_version_1(const StreamState& state) {
    const double* const pending = state.pending.weights.data();
    return std::inner_product(pending, pending + state.pending.count, pending,
                              state.summary.weight());
}

} // namespace

Index saved_size(const StreamState& state) {
    return envelope_bytes + scalar_bytes +
           8 * count_values(state.columns, state.pending.count, parts_of(state));
}

void save(const StreamState& state, ByteSink sink) {
    ContainerWriter writer(std::move(sink), Content::stream, saved_size(state) - envelope_bytes);
    for (const Index size : {state.rows, state.columns, state.pending.count}) writer.write(size);
    for (const std::int32_t code : {static_cast<int>(state.type), parts_of(state)})
        writer.write(code);
    writer.write(state.squared_weights);
    for_each_array(state, parts_of(state),
                   [&](const double* values, Index count) { writer.write(values, count); });
    writer.finish();
}

AnyStream load_stream(const ByteSource& source) {
    constexpr Index most_columns = Index{1} << 24;
    ContainerReader reader(source, Content::stream);
    const auto rows = reader.read<Index>(), p = reader.read<Index>(),
               pending = reader.read<Index>();
    const auto type = reader.read<std::int32_t>(), parts = reader.read<std::int32_t>();
    const double squared_weights = reader.version() >= 2 ? reader.read<double>() : 0;
    if (reader.version() >= 2 && is_type(type) && parts & bounded_part)
        return BoundedStream(read_bounded(reader,
                                          {.columns = p,
                                           .rows = rows,
                                           .type = static_cast<Type>(type),
                                           .squared_weights = squared_weights,
                                           .pending = pending},
                                          parts));
    reader.require(is_type(type) && (parts & ~all_parts) == 0 &&
                       (parts & summary || !(parts & basis)),
                   "it names an unknown type or part");
    reader.require(p >= 1 && p <= most_columns && pending >= 0 &&
                       pending < Stream::rows_to_absorb(p) &&
                       (parts & summary ? rows > pending : rows == pending) &&
                       (pending > 0 || !(parts & pending_weights)) &&
                       8 * count_values(p, pending, parts) == reader.remaining(),
                   "its sizes do not match its length");

    Stream::require_memory(p);
    StreamState state{p, {}, rows, static_cast<Type>(type)};
    make_room(state, pending, parts);
    for_each_array(state, parts, [&](double* values, Index count) { reader.read(values, count); });
    state.squared_weights = reader.version() >= 2 ? squared_weights : squares_in_version_1(state);
    reader.require(plausible(state, parts), "it holds values that no stream has");
    state.pending.total =
        std::accumulate(state.pending.weights.data(), state.pending.weights.data() + pending, 0.0);
    return Stream(std::move(state));
}

} // namespace prinax
