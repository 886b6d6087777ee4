#include "io/bounded_format.hpp"

#include "stream/batch.hpp"

namespace prinax {
namespace {

constexpr std::int32_t scores_part = 32, scales_part = 64;

constexpr Index scalar_bytes = 3 * 8 + 2 * 4 + 8 + 5 * 8 + 3 * 8;

// Calls visit(values, count) for each array before the history, in file order.
template <class State, class Visitor>
void for_each_array(State& state, const Visitor& visit) {
    auto& [origin, offset, spread] = state.folded.columns;
    for (auto* const array : {&state.column_weights, &state.scales, &origin, &offset, &spread})
        visit(array->data(), state.columns);
    visit(state.kept_rows.data(), state.folded.kept * state.columns);
    visit(state.pending_rows.data(), state.pending * state.columns);
    visit(state.pending_weights.data(), state.pending);
}

void read_history(ContainerReader& reader, BoundedState& state, Index steps) {
    const Index width = state.rank() + 1;
    Index rows = state.pending;
    for (Index s = 0; s < steps; ++s) {
        const auto taken = reader.read<Index>();
        reader.require(taken >= 1 && taken <= reader.remaining() / 8 / width - width,
                       "its sizes do not match its length");
        Matrix& step = state.history.emplace_back(width + taken, width);
        reader.read(step.data(), std::ssize(step.span()));
        rows += taken;
    }
    reader.require(reader.remaining() == 0 &&
                       (state.keeps_scores ? rows == state.rows : steps == 0),
                   "its sizes do not match its length");
}

// A checksum does not stop a file that another program wrote wrongly.
bool plausible(const BoundedState& state) {
    constexpr double largest = std::numeric_limits<double>::max(),
                     large = 1e20 * largest_pending_value;
    const auto within = [](const double* values, Index count, double least, double most) {
        return std::all_of(values, values + count,
                           [&](double value) { return value >= least && value <= most; });
    };
    const Index p = state.columns;
    const auto& [weight, columns, kept, loss] = state.folded;
    return (kept > 0 ? within(&weight, 1, least_row_weight, 2 * most_total_weight) : weight == 0) &&
           within(&state.squared_weights, 1, 0, 1e80) && within(&loss.bound, 1, 0, largest) &&
           within(&loss.trace, 1, 0, largest) &&
           within(state.column_weights.data(), p, 0, largest) &&
           within(state.scales.data(), p, std::numeric_limits<double>::denorm_min(), largest) &&
           within(columns.origin.data(), p, -large, large) &&
           within(columns.offset.data(), p, -large, large) &&
           within(columns.spread.data(), p, 0, large) &&
           within(state.kept_rows.data(), kept * p, -large, large) &&
           within(state.pending_rows.data(), state.pending * p, -largest_pending_value,
                  largest_pending_value) &&
           within(state.pending_weights.data(), state.pending, least_row_weight,
                  most_total_weight) &&
           std::ranges::all_of(state.history, [&](const Matrix& step) {
               return within(step.data(), std::ssize(step.span()), -large, large);
           });
}

} // namespace

Index saved_size(const BoundedState& state) {
    Index values = 0;
    for_each_array(state, [&](const double*, Index count) { values += count; });
    for (const Matrix& step : state.history) values += 1 + std::ssize(step.span());
    return envelope_bytes + scalar_bytes + 8 * values;
}

void save(const BoundedState& state, ByteSink sink) {
    ContainerWriter writer(std::move(sink), Content::stream, saved_size(state) - envelope_bytes);
    for (const Index size : {state.rows, state.columns, state.pending}) writer.write(size);
    writer.write(static_cast<std::int32_t>(state.type));
    writer.write<std::int32_t>(bounded_part | (state.keeps_scores ? scores_part : 0) |
                               (state.scaled ? scales_part : 0));
    writer.write(state.squared_weights);
    for (const Index size : {state.whole_columns, state.first_column, state.max_rank,
                             state.folded.kept, Index{std::ssize(state.history)}})
        writer.write(size);
    for (const double value :
         {state.folded.weight, state.folded.loss.bound, state.folded.loss.trace})
        writer.write(value);
    for_each_array(state, [&](const double* values, Index count) { writer.write(values, count); });
    for (const Matrix& step : state.history) {
        writer.write(step.rows() - step.columns());
        writer.write(step.data(), std::ssize(step.span()));
    }
    writer.finish();
}

BoundedState read_bounded(ContainerReader& reader, BoundedState state, std::int32_t parts) {
    reader.require((parts & ~(bounded_part | scores_part | scales_part)) == 0,
                   "it names an unknown type or part");
    state.keeps_scores = (parts & scores_part) != 0;
    state.scaled = (parts & scales_part) != 0;
    Folded& folded = state.folded;
    for (Index* const size :
         {&state.whole_columns, &state.first_column, &state.max_rank, &folded.kept})
        *size = reader.read<Index>();
    const auto steps = reader.read<Index>();
    for (double* const value : {&folded.weight, &folded.loss.bound, &folded.loss.trace})
        *value = reader.read<double>();

    const Index p = state.columns, whole = state.whole_columns;
    const double values = static_cast<double>(p) * (5 + static_cast<double>(folded.kept) +
                                                    static_cast<double>(state.pending));
    reader.require(
        p >= 0 && whole >= std::max<Index>(p, 1) && state.first_column >= 0 &&
            state.first_column <= whole - p && state.max_rank >= 1 && folded.kept >= 0 &&
            folded.kept <= state.rank() && state.pending >= 0 && state.pending < state.rank() &&
            steps >= 0 &&
            (folded.kept > 0 ? state.rows > state.pending : state.rows == state.pending) &&
            8 * values <= static_cast<double>(reader.remaining()),
        "its sizes do not match its length");
    state.make_room();
    for_each_array(state, [&](double* array, Index count) { reader.read(array, count); });
    read_history(reader, state, steps);
    reader.require(plausible(state), "it holds values that no stream has");
    return state;
}

} // namespace prinax
