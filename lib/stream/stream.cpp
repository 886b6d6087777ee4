#include "stream/stream.hpp"

#include "fit/fit.hpp"
#include "linalg/lapack_check.hpp"
#include "source/dense_source.hpp"
#include "source/split_source.hpp"
#include "stream/batch.hpp"
#include "stream/factor_source.hpp"

namespace prinax {
namespace {

// The stream and a solve together take up to this many matrices of order p.
constexpr Index matrices_in_use = 12;

// A Gram matrix has a cost of its own, for p^2 entries and a few allocations. A smaller batch is
// cheaper to copy.
Index least_direct_rows(Index p) { return std::max(p, (Index{1} << 15) / p); }

View first_rows(const PendingRows& pending, Index count, Index p) {
    return view_of(pending.values.data(), count, p, p, 1);
}

std::span<const double> first_weights(const PendingRows& pending, Index count) {
    return pending.weights.span().first(static_cast<std::size_t>(count));
}

} // namespace

// The first lot should have full rank with room to spare.
Index Stream::rows_to_absorb(Index columns) {
    return std::max({2 * columns, (Index{1} << 17) / columns, Index{1024}});
}

void Stream::require_memory(Index columns) {
    const auto p = static_cast<double>(columns);
    const double needed = matrices_in_use * 8 * p * p;
    if (needed > usable_memory())
        fail(Fault::memory, "a stream of ", columns, " columns needs ", std::ceil(needed / 1e9),
             " GB, and this process may use ", std::floor(usable_memory() / 1e9), " GB: ",
             Advice{"set max_rank to bound its rank, or if the data can be read again, fit them "
                    "through a block reader"});
    require_room(matrices_in_use, columns);
}

Stream::Stream(StreamState state)
    : state_(std::move(state)), masked_(masked_columns(state_.column_weights.span())) {
    require_memory(state_.columns);
    require_usable_lapack();
    rows_to_absorb_ = rows_to_absorb(state_.columns);
    if (std::ranges::count(state_.column_weights, 1.0) == state_.columns)
        state_.column_weights = {};
}

PendingRows Stream::room_for_pending(Index columns) {
    const Index rows = rows_to_absorb(columns) + least_direct_rows(columns);
    return {0, 0, false, Matrix(columns, rows), Buffer<double>(rows)};
}

// Copies the rows that have weight into the pending ones from `to` on. Returns where they end, or
// -1 if a value is out of range.
Index Stream::copy_rows(const View& x, const double* weights, Index to) {
    PendingRows& pending = state_.pending;
    for (Index i = 0; i < x.rows; ++i) {
        if (weights && weights[i] < least_row_weight) continue;
        if (!copy_row(x, i, 0, masked_.span(), pending.values.column(to))) return -1;
        pending.weights[to++] = weights ? weights[i] : 1;
    }
    return to;
}

void Stream::absorb_pending(Summary& summary, Index count, bool weighted, int threads) const {
    if (count == 0) return;
    const RowWeights weights =
        weighted ? RowWeights::of(first_weights(state_.pending, count)) : RowWeights{};
    DenseSource rows(first_rows(state_.pending, count, state_.columns), threads,
                     {weighted ? &weights : nullptr, state_.column_weights.span()});
    summary.absorb(rows);
}

void Stream::hold(Data& batch, std::span<const double> weights) {
    PendingRows& pending = state_.pending;
    if (pending.weights.empty()) pending = room_for_pending(state_.columns);
    Index count = pending.count;
    if (const std::optional<View> x = batch.dense())
        count = copy_rows(*x, weights.data(), count);
    else
        batch.for_each_block(Side::columns, [&](const View& block, Range rows) {
            if (count >= 0)
                count = copy_rows(block, weights.empty() ? nullptr : weights.data() + rows.first,
                                  count);
        });
    if (count < 0) fail_out_of_range(batch);

    const bool weighted = pending.weighted || !weights.empty(), full = count >= rows_to_absorb_;
    if (full) absorb_pending(state_.summary, count, weighted, batch.threads());
    pending.total = full ? 0 : pending.total + batch.census().weight;
    pending.count = full ? 0 : count;
    pending.weighted = weighted && !full;
}

void Stream::count(Index rows, double squared_weights, Type type) {
    state_.type = state_.rows > 0 ? common_type(state_.type, type) : type;
    state_.rows += rows;
    state_.squared_weights += squared_weights;
}

bool Stream::try_push(const View& row) {
    require_countable(state_.rows, 1);
    PendingRows& pending = state_.pending;
    if (pending.weights.empty() || pending.count + 1 >= rows_to_absorb_ ||
        copy_rows(row, nullptr, pending.count) < 0)
        return false;
    ++pending.count;
    pending.total += 1;
    count(1, 1, row.type);
    return true;
}

void Stream::push(Data& data, std::span<const double> weights) {
    const RowWeights checked = weights.empty() ? RowWeights{} : RowWeights::of(weights);
    const Weighted weighted(data,
                            {weights.empty() ? nullptr : &checked, state_.column_weights.span()});
    Data& batch = *weighted;
    const Index rows = batch.census().rows;
    if (rows == 0) return;
    require_countable(state_.rows, rows);
    if (!weights.empty()) require_light(state_.weight() + checked.total);

    const Index p = state_.columns;
    if (rows < least_direct_rows(p) ||
        (state_.summary.empty() && state_.pending.count + rows < rows_to_absorb_)) {
        hold(batch, weights);
    } else {
        try {
            state_.summary.absorb(batch);
        } catch (const Error& error) {
            if (error.fault() == Fault::data) batch.require_finite("the batch");
            throw;
        }
    }
    count(rows, batch.census().squared_weights, batch.type());
}

void Stream::merge(const Stream& other, int threads) {
    const StreamState& more = other.state_;
    if (!std::ranges::equal(more.column_weights, state_.column_weights))
        fail(Fault::argument, "the other stream has different column weights");
    if (more.rows == 0) return;
    require_countable(state_.rows, more.rows);
    require_light(state_.weight() + more.weight());

    // The other's pending rows go in last, since that step cannot be undone.
    Summary summary = state_.summary.copy();
    summary.absorb(more.summary, threads);
    const Index rows = state_.rows + more.rows;
    const double squared_weights = state_.squared_weights + more.squared_weights;
    const Type type = state_.rows > 0 ? common_type(state_.type, more.type) : more.type;
    std::swap(state_.summary, summary);
    try {
        DenseSource batch(first_rows(more.pending, more.pending.count, more.columns), threads);
        push(batch, first_weights(more.pending, more.pending.weighted ? more.pending.count : 0));
    } catch (...) {
        state_.summary = std::move(summary);
        throw;
    }
    state_.rows = rows;
    state_.squared_weights = squared_weights;
    state_.type = type;
}

Model Stream::solve(Options options, int threads, Group* group) const {
    if (options.column_weights.empty()) options.column_weights = state_.column_weights.span();
    for (const Index j : masked_)
        if (options.column_weight(j) != 0)
            fail(Fault::argument, "column ", at_column(j), " has weight ", options.column_weight(j),
                 ", but the stream masks it");
    const auto fit_part = [&](Source& part) {
        if (group) part.place(place_part(part, Split::rows, *group));
        return fit_weighted(part, options);
    };

    // While all the rows are still there, they may be far fewer than the columns.
    const PendingRows& pending = state_.pending;
    if (state_.summary.empty()) {
        if (pending.count == 0 && !group) fail(Fault::argument, "the stream has no rows");
        const RowWeights weights =
            pending.weighted ? RowWeights::of(first_weights(pending, pending.count)) : RowWeights{};
        options.row_weights = pending.weighted ? &weights : nullptr;
        DenseSource rows(first_rows(pending, pending.count, state_.columns), threads,
                         {options.row_weights, options.column_weights}, state_.type);
        return fit_part(rows);
    }

    const Factor factor = [&] {
        if (pending.count == 0) return state_.summary.factor(threads);
        Summary summary = state_.summary.copy();
        absorb_pending(summary, pending.count, pending.weighted, threads);
        return summary.factor(threads);
    }();
    FactorSource rows(factor, state_.rows, state_.squared_weights, state_.type, threads,
                      options.column_weights);
    return fit_part(rows);
}

} // namespace prinax
