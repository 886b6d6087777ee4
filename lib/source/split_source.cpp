#include "source/split_source.hpp"

#include "kernels/copy.hpp"

namespace prinax {
namespace {

Index count_over(Group* group, Index count) {
    return static_cast<Index>(sum_over(group, static_cast<double>(count)));
}

bool on_any_rank(Group& group, bool flag) { return maximum_over(&group, flag) > 0; }

// An empty part's type says nothing.
Type type_of_whole(const Source& part, Group& group) {
    const bool empty = part.census().rows == 0 || part.columns() == 0;
    std::optional<Type> whole;
    for (const double code : group.gather(empty ? 0 : static_cast<int>(part.type())))
        if (const auto type = static_cast<Type>(code); code > 0)
            whole = common_type(whole.value_or(type), type);
    return whole.value_or(Type::float64);
}

Gram zero_gram(Index order) { return {Matrix(order, order, 0.0), Buffer<double>(order, 0.0)}; }

} // namespace

Placement place_part(const Source& part, Split split, Group& group) {
    const bool by_rows = split == Split::rows;
    const Buffer<double> shared =
        group.gather(static_cast<double>(by_rows ? part.columns() : part.rows()));
    for (int rank = 1; rank < group.size(); ++rank)
        if (shared[rank] != shared[0])
            fail(Fault::argument, "x has ", static_cast<Index>(shared[rank]),
                 by_rows ? " columns" : " rows", " on rank ", rank, ", but ",
                 static_cast<Index>(shared[0]), " on rank 0");
    const auto [first, all] = group.place(by_rows ? part.rows() : part.columns());
    return by_rows ? Placement{all, part.columns(), first, 0, split, &group}
                   : Placement{part.rows(), all, 0, first, split, &group};
}

SplitSource::SplitSource(Source& part)
    : Source(part.census().place.whole_rows, part.columns(), part.type(), part.threads()),
      part_(part) {
    Census whole = part.census();
    Group& all = *whole.place.group;
    Group* const rows = whole.place.over(Split::rows);
    whole.rows = count_over(rows, whole.rows);
    whole.weight = sum_over(rows, whole.weight);
    whole.squared_weights = sum_over(rows, whole.squared_weights);
    whole.dropped_rows = count_over(rows, whole.dropped_rows);
    whole.columns = count_over(whole.place.over(Split::columns), whole.columns);
    whole.type = type_of_whole(part, all);
    weigh(nullptr, part.mask());
    set_census(whole);
    describes_cheaply_ = on_any_rank(all, part.describes_cheaply());
    resident_ = !on_any_rank(all, !part.resident());
    entries_ = count_over(&all, part.entries());
}

void SplitSource::sum(Gram& gram) const {
    group().sum_upper(gram.products);
    group().sum(gram.sums);
    gram.underflowed = on_any_rank(group(), gram.underflowed);
}

Buffer<double> SplitSource::guess_centre() {
    Columns guess = Columns::zeros(columns());
    if (!idle()) guess.origin = part_.guess_centre();
    guess = merged(guess, part_.census().weight, group());
    for (Index j = 0; j < columns(); ++j) guess.origin[j] += guess.offset[j];
    return std::move(guess.origin);
}

Columns SplitSource::describe() {
    count_pass(idle());
    Columns own = idle() ? Columns::zeros(columns()) : part_.describe();
    if (!by_rows()) return own;
    Columns whole = merged(own, part_.census().weight, group());
    require_finite_spreads(whole);
    return whole;
}

Gram SplitSource::gram(const Affine<double>& frame, Side side, Precision arithmetic) {
    count_pass(idle());
    Gram result = idle() ? zero_gram(order(side)) : part_.gram(frame, side, arithmetic);
    if (by_rows()) result = with_scaled_columns(std::move(result), frame.scale, columns());
    sum(result);
    return result;
}

Projection SplitSource::project_together(const Affine<double>& frame, Side side, const Matrix& v,
                                         bool with_cross) {
    count_pass(idle());
    Projection result = idle() ? Projection{zero_gram(v.columns()),
                                            Matrix(v.rows(), with_cross ? v.columns() : 0, 0.0)}
                               : part_.project(frame, side, v, with_cross);
    sum(result.gram);
    if (with_cross) group().sum({result.cross.data(), result.cross.span().size()});
    return result;
}

Projection SplitSource::project(const Affine<double>& frame, Side side, const Matrix& v,
                                bool with_cross) {
    group().from_leader(with_cross ? Request::gram_and_cross : Request::gram);
    Matrix sent = v.copy();
    group().broadcast(sent);
    sent = {};
    return project_together(frame, side, v, with_cross);
}

void SplitSource::serve(const Affine<double>& frame, Side side) {
    for (Request request = group().from_leader(Request::none); request != Request::none;
         request = group().from_leader(Request::none)) {
        Matrix v;
        group().broadcast(v);
        project_together(frame, side, v, request == Request::gram_and_cross);
    }
}

bool SplitSource::multiply(const Affine<double>& frame, const double* variances, Side side,
                           const View& b, const Destination<double>& out) {
    count_pass(idle());
    return out.view.rows == 0 || part_.multiply(frame, variances, side, b, out);
}

void SplitSource::require_finite(const char* name) {
    part_.require_finite(name);
    group().from_leader(0); // so that no rank blames something else before all have looked
}

} // namespace prinax
