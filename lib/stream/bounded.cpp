#include "stream/bounded.hpp"

#include <atomic>
#include <numeric>

#include "linalg/lapack_check.hpp"
#include "source/dense_source.hpp"
#include "stream/batch.hpp"

namespace prinax {
namespace {

// A stream of rank r stores 4 r rows: r kept, r spare for a fold to write, and 2 r pending, so that
// a batch which fails after a fold has not overwritten the earlier pending rows.
constexpr double rows_per_rank = 4;

// A fold takes up to this many matrices of the stack's order.
constexpr double matrices_in_use = 8;

// Rows are copied this many columns at a time, which suits a batch in either order.
constexpr Index columns_per_copy = 2048;

// Copying an element takes as long as this many multiply-adds.
constexpr double element_cost = 16;

View rows_in(const Matrix& rows, Index first, Index count) {
    return rows.view().column_range(first, count).transposed();
}

// Rows that are to be folded together, with their weights and their columns' statistics.
class Lot {
public:
    // The rows are of float64, and each is contiguous.
    Lot(const View& rows, const double* weights, int threads)
        : rows_(rows), weights_(RowWeights::of({weights, weights + rows.rows})) {
        const bool plain = std::ranges::count(weights_.roots, 1.0) == rows.rows;
        columns_ = rows.rows == 0 || rows.columns == 0
                       ? Columns::zeros(rows.columns)
                       : DenseSource(rows_, threads, {plain ? nullptr : &weights_}).describe();
    }

    static Lot of_pending(const BoundedState& state, Range rows, int threads) {
        return {rows_in(state.pending_rows, rows.first, rows.count),
                state.pending_weights.data() + rows.first, threads};
    }

    // Uses a batch's rows without a copy. Empty unless they are contiguous float64, and surely
    // within largest_pending_value: none of n values is over sqrt(n) spreads from the mean.
    static std::optional<Lot> in_place(const View& rows, int threads) try {
        if (rows.type != Type::float64 || rows.column_stride != 1) return {};
        Lot lot(rows, Buffer<double>(rows.rows, 1.0).data(), threads);
        const double reach = 2 * std::sqrt(static_cast<double>(rows.rows));
        bool in_range = true;
        for (Index j = 0; j < rows.columns; ++j)
            in_range &= std::abs(lot.columns_.distance(j, 0, 0)) + reach * lot.columns_.spread[j] <
                        largest_pending_value / 2;
        return in_range ? std::optional(std::move(lot)) : std::nullopt;
    } catch (const Error& error) {
        if (error.fault() != Fault::data) throw;
        return {}; // copying will find the bad value
    }

    Layer layer() const { return {weights_.total, columns_, rows_, weights_.roots.data()}; }

    // diag(1 / sqrt(w)), which takes the layer's weighted rows back to the centred rows.
    Matrix unweighting() const {
        Matrix diagonal(rows_.rows, rows_.rows, 0.0);
        for (Index i = 0; i < rows_.rows; ++i) diagonal(i, i) = 1 / weights_.roots[i];
        return diagonal;
    }

private:
    View rows_;
    RowWeights weights_;
    Columns columns_;
};

Layer layer_of(const Folded& folded, const Matrix& rows) {
    return {folded.weight, folded.columns, rows_in(rows, 0, folded.kept)};
}

double weight_of(const BoundedState& state) {
    const double* const weights = state.pending_weights.data();
    return std::accumulate(weights, weights + state.pending, state.folded.weight);
}

void require_suited(const Options& options, Index max_rank) {
    if (options.components > max_rank)
        fail(Fault::argument, Reason::too_many_components, Argument("components"), " is ",
             options.components, ", but the stream's max_rank is ", max_rank);
    if (options.rule != Rule::none)
        fail(Fault::argument, Reason::unsuited_rule, Argument("rule", "a rule"),
             " needs the whole spectrum, which a stream of bounded rank does not keep: ",
             Advice{"give a count of components, or a fraction"});
}

BoundedState opened(Index columns, const Options& options, const StreamOptions& kind,
                    Group* group) {
    if (options.unit_variance)
        fail(Fault::argument, Argument("scale", "scaling to unit variance"),
             " needs all the rows in advance, so a stream of bounded rank cannot do it: ",
             Advice{"give the scales as a vector"});
    require_suited(options, kind.max_rank);
    const auto [first, whole] = place_in(group, columns);
    if (whole == 0) fail(Fault::argument, Reason::shape, "the stream has no columns on any rank");
    BoundedState state{columns,
                       whole,
                       first,
                       kind.max_rank,
                       kind.keep_scores,
                       options.scaling() == Adjustment::given};
    state.make_room();
    std::ranges::copy(options.column_weights, state.column_weights.data());
    std::ranges::copy(options.scale, state.scales.data());
    return state;
}

} // namespace

void BoundedState::make_room() {
    const auto r = static_cast<double>(rank());
    const double needed =
        8 * (rows_per_rank * r * static_cast<double>(columns) + matrices_in_use * 4 * r * r);
    if (needed > usable_memory())
        fail(Fault::memory, "a stream of ", columns, " columns with ", Argument("max_rank"), " = ",
             max_rank, " needs ", std::ceil(needed / 1e9), " GB, and this process may use ",
             std::floor(usable_memory() / 1e9), " GB");
    column_weights = Buffer<double>(columns, 1.0);
    scales = Buffer<double>(columns, 1.0);
    folded.columns = Columns::zeros(columns);
    kept_rows = Matrix(columns, rank());
    pending_rows = Matrix(columns, 2 * rank());
    pending_weights = Buffer<double>(2 * rank());
}

// A change that is not yet made. It writes only to the spare rows, and past the pending ones.
struct BoundedStream::Draft {
    int threads;
    Group* group;
    Range pending;
    std::optional<Folded> folded = {}; // whose kept rows are the spare ones
    History steps = {};
};

BoundedStream::BoundedStream(BoundedState state)
    : state_(std::move(state)), spare_rows_(state_.columns, state_.rank()),
      masked_(masked_columns(state_.column_weights.span())) {
    require_usable_lapack();
}

BoundedStream::BoundedStream(Index columns, const Options& options, const StreamOptions& kind,
                             Group* group)
    : BoundedStream(opened(columns, options, kind, group)) {}

Placement BoundedStream::placement(Index rows, Group* group) const {
    return {
        rows, state_.whole_columns, 0, state_.first_column, group ? Split::columns : Split::none,
        group};
}

Census BoundedStream::census(Index height, double weight, Group* group) const {
    return {.rows = std::max<Index>(1, state_.rows),
            .weight = weight,
            .columns = state_.columns - masked_.size(),
            .type = state_.type,
            .place = placement(height, group),
            .squared_weights = state_.squared_weights};
}

// What was dropped depends on the columns' units, so those cannot change.
Options BoundedStream::with_own_units(Options options) const {
    const auto differs = [](std::span<const double> given, const Buffer<double>& own) {
        return !given.empty() && !std::ranges::equal(given, own);
    };
    if (options.unit_variance || differs(options.scale, state_.scales))
        fail(Fault::argument, Argument("scale"),
             " is not what the stream was opened with, and a stream of bounded rank cannot change "
             "it");
    if (differs(options.column_weights, state_.column_weights))
        fail(Fault::argument, Argument("column_weights", "the list of column weights"),
             " is not what the stream was opened with, and a stream of bounded rank cannot change "
             "it");
    options.column_weights = state_.column_weights.span();
    if (state_.scaled) options.scale = state_.scales.span();
    options.group_has_scale = state_.scaled;
    return options;
}

// Stacks `later` under the kept rows, and keeps the leading rows of the stack's SVD. If scores are
// kept, `later_rows` times that layer's rows gives the centred rows that it stands for.
void BoundedStream::fold(Draft& draft, const Layer& later, const Matrix& later_rows) {
    const Folded& before = draft.folded ? *draft.folded : state_.folded;
    const Layer earlier = layer_of(before, draft.folded ? spare_rows_ : state_.kept_rows);
    const double weight = earlier.weight + later.weight;
    StackSource stack(earlier, later, false,
                      census(StackSource::height(earlier, later, false), weight, draft.group),
                      draft.threads);
    auto [columns, u, loss] = truncate(stack, state_.rank(), before.loss, with_own_units({}));
    stack.multiply({}, nullptr, Side::rows, u.view(),
                   {spare_rows_.view().column_range(0, u.columns())});
    if (state_.keeps_scores)
        draft.steps.push_back(step_of_fold(stack, u, state_.rank(), before.kept, later_rows));
    draft.folded = Folded{weight, std::move(columns), u.columns(), before.loss + loss};
}

void BoundedStream::fold_pending(Draft& draft) {
    const Lot lot = Lot::of_pending(state_, draft.pending, draft.threads);
    fold(draft, lot.layer(), state_.keeps_scores ? lot.unweighting() : Matrix());
    draft.pending = {state_.pending, 0};
}

// Copies the rows that have weight, and folds each full lot. Returns whether all were in range.
bool BoundedStream::take(Draft& draft, const View& x, const double* weights) {
    Buffer<Index> chosen(std::min(x.rows, state_.rank()));
    for (Index next = 0; next < x.rows;) {
        const Index rank = state_.rank(), to = draft.pending.end();
        if (draft.pending.count == 0 && next + rank <= x.rows && !weights && masked_.empty())
            if (const auto lot = Lot::in_place(x.row_range(next, rank), draft.threads)) {
                fold(draft, lot->layer(), state_.keeps_scores ? lot->unweighting() : Matrix());
                next += rank;
                continue;
            }
        Index count = 0;
        for (; next < x.rows && draft.pending.count + count < rank; ++next) {
            state_.pending_weights[to + count] = weights ? weights[next] : 1;
            if (state_.pending_weights[to + count] >= least_row_weight) chosen[count++] = next;
        }
        std::atomic<bool> in_range = true;
        const double cost = element_cost * static_cast<double>(count);
        parallel_ranges(x.columns, cost, draft.threads, [&](Range mine) {
            for (Index j = mine.first; j < mine.end(); j += columns_per_copy) {
                const View some = x.column_range(j, std::min(columns_per_copy, mine.end() - j));
                const std::span<const Index> masked(
                    std::ranges::lower_bound(masked_, j),
                    std::ranges::lower_bound(masked_, j + some.columns));
                for (Index i = 0; i < count; ++i)
                    if (!copy_row(some, chosen[i], j, masked, &state_.pending_rows(j, to + i)))
                        in_range = false;
            }
        });
        if (!in_range) return false;
        draft.pending.count += count;
        if (draft.pending.count == rank) fold_pending(draft);
    }
    return true;
}

void BoundedStream::commit(Draft draft) {
    History& history = state_.history;
    if (const std::size_t steps = history.size() + draft.steps.size(); steps > history.capacity())
        history.reserve(2 * steps);
    if (draft.group) draft.group->from_leader(0); // no rank has failed, and none can from here on

    std::ranges::move(draft.steps, std::back_inserter(history));
    if (draft.folded) {
        state_.folded = std::move(*draft.folded);
        std::swap(state_.kept_rows, spare_rows_);
    }
    if (const auto [first, count] = draft.pending; first > 0) {
        Matrix& rows = state_.pending_rows;
        double* const weights = state_.pending_weights.data();
        std::copy(rows.column(first), rows.column(first + count), rows.data());
        std::copy(weights + first, weights + first + count, weights);
    }
    state_.pending = draft.pending.count;
}

void BoundedStream::push(Data& data, std::span<const double> weights, Group* group) {
    const RowWeights checked = weights.empty() ? RowWeights{} : RowWeights::of(weights);
    const Weighted weighted(
        data, {weights.empty() ? nullptr : &checked,
               masked_.empty() ? std::span<const double>() : state_.column_weights.span()});
    Data& batch = *weighted;
    batch.place(placement(batch.rows(), nullptr));
    const Census added = batch.census();
    if (added.rows == 0) return;
    require_countable(state_.rows, added.rows);
    require_light(weight_of(state_) + added.weight);

    Draft draft{batch.threads(), group, {0, state_.pending}};
    bool in_range = true;
    if (const std::optional<View> x = batch.dense(); x || state_.columns == 0)
        in_range = take(draft, x.value_or(View{.rows = batch.rows()}),
                        weights.empty() ? nullptr : weights.data());
    else
        batch.for_each_block(Side::columns, [&](const View& block, Range rows) {
            in_range = in_range &&
                       take(draft, block, weights.empty() ? nullptr : weights.data() + rows.first);
        });
    if (!in_range) fail_out_of_range(batch);
    commit(std::move(draft));
    state_.type = state_.rows > 0 ? common_type(state_.type, added.type) : added.type;
    state_.rows += added.rows;
    state_.squared_weights += added.squared_weights;
}

BoundedStream BoundedStream::all_folded(int threads) const {
    const Piece<BoundedState> all{state_, {0, state_.columns}};
    BoundedStream copy(side_by_side({&all, 1}));
    Draft draft{threads, nullptr, {0, state_.pending}};
    if (state_.pending > 0) copy.fold_pending(draft);
    copy.commit(std::move(draft));
    return copy;
}

void BoundedStream::merge(const BoundedStream& other, int threads) {
    const BoundedState& more = other.state_;
    if (more.max_rank != state_.max_rank)
        fail(Fault::argument, "the other stream has max_rank ", more.max_rank,
             ", but this one has ", state_.max_rank);
    if (!std::ranges::equal(more.column_weights, state_.column_weights))
        fail(Fault::argument, "the other stream has different column weights");
    if (!std::ranges::equal(more.scales, state_.scales))
        fail(Fault::argument, "the other stream has different scales");
    if (state_.keeps_scores && !more.keeps_scores)
        fail(Fault::argument, "this stream keeps scores, but the other does not");
    if (more.rows == 0) return;
    require_countable(state_.rows, more.rows);
    require_light(weight_of(state_) + weight_of(more));

    const BoundedState theirs = other.all_folded(threads).state_;
    const Index rank = state_.rank();
    Matrix their_rows;
    if (state_.keeps_scores) {
        Matrix identity(rank + 1, theirs.folded.kept, 0.0);
        for (Index j = 0; j < identity.columns(); ++j) identity(j, j) = 1;
        their_rows = unwind(theirs.history, std::move(identity), rank, threads);
    }
    Draft draft{threads, nullptr, {0, state_.pending}};
    if (state_.pending > 0) fold_pending(draft);
    fold(draft, layer_of(theirs.folded, theirs.kept_rows), their_rows);
    draft.folded->loss = draft.folded->loss + theirs.folded.loss;
    commit(std::move(draft));
    state_.type = state_.rows > 0 ? common_type(state_.type, theirs.type) : theirs.type;
    state_.rows += theirs.rows;
    state_.squared_weights += theirs.squared_weights;
}

// The pending rows are stacked but not folded, so a solve loses nothing more.
Model BoundedStream::solve(const Options& given, int threads, Group* group) const {
    const Options options = with_own_units(given);
    require_suited(options, state_.max_rank);
    if (state_.rows == 0) fail(Fault::argument, "the stream has no rows");
    const Progress progress(options.progress);
    const Lot lot = Lot::of_pending(state_, {0, state_.pending}, threads);
    const Layer earlier = layer_of(state_.folded, state_.kept_rows), later = lot.layer();
    const bool off_mean = !options.center_on_mean;
    StackSource stack(
        earlier, later, off_mean,
        census(StackSource::height(earlier, later, off_mean), earlier.weight + later.weight, group),
        threads);
    Model model(results_of_stack(stack, state_.rank(), state_.folded.loss, options));
    if (!state_.keeps_scores) return model;

    Matrix scores = stack.scores(model.maps().to_model, model.results().axes);
    sum_over(group, {scores.data(), scores.span().size()});
    for (Index j = 0; j < scores.columns() && options.whiten; ++j)
        for (Index i = 0; i < scores.rows(); ++i) scores(i, j) *= model.maps().whitening.scale[j];
    scores =
        unwind(state_.history,
               values_in_step(stack, scores, state_.rank(), state_.folded.kept, lot.unweighting()),
               state_.rank(), threads);
    // Ranks with different kernel sets round differently.
    if (group) group->broadcast(scores);
    return std::move(model).with_stream_scores(scores.view());
}

BoundedState side_by_side(std::span<const Piece<BoundedState>> pieces) {
    const BoundedState& first = pieces.front().of;
    BoundedState all{
        width_of(pieces), first.whole_columns, first.first_column + pieces.front().columns.first,
        first.max_rank,   first.keeps_scores,  first.scaled,
        first.rows,       first.type,          first.squared_weights,
        first.pending};
    all.folded = {first.folded.weight, {}, first.folded.kept, first.folded.loss};
    all.make_room();
    std::copy_n(first.pending_weights.data(), first.pending, all.pending_weights.data());
    for (const Matrix& step : first.history) all.history.push_back(step.copy());

    for (Index at = 0; const auto& [state, columns] : pieces) {
        if (state.rows != all.rows || state.max_rank != all.max_rank ||
            state.keeps_scores != all.keeps_scores || state.pending != all.pending ||
            state.folded.kept != all.folded.kept || state.folded.loss != all.folded.loss ||
            weight_of(state) != weight_of(all))
            fail(Fault::argument, "the slices are not of one stream, after the same rows");
        if (columns.count == 0) continue;
        all.type = at == 0 ? state.type : common_type(all.type, state.type);
        const auto copy = [at, own = columns](const double* from, double* to) {
            std::copy_n(from + own.first, own.count, to + at);
        };
        copy(state.column_weights.data(), all.column_weights.data());
        copy(state.scales.data(), all.scales.data());
        for (const auto array : {&Columns::origin, &Columns::offset, &Columns::spread})
            copy((state.folded.columns.*array).data(), (all.folded.columns.*array).data());
        for (Index i = 0; i < all.folded.kept; ++i)
            copy(state.kept_rows.column(i), all.kept_rows.column(i));
        for (Index i = 0; i < all.pending; ++i)
            copy(state.pending_rows.column(i), all.pending_rows.column(i));
        at += columns.count;
    }
    return all;
}

} // namespace prinax
