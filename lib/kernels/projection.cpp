#include "kernels/projection.hpp"

#include "base/progress.hpp"

namespace prinax {
namespace {

// A slab of A has about this many elements for each thread, so that its second reading and its
// slab of Y come from the cache.
constexpr Index elements_per_slab = 49152;

// Whole blocks of the Gram kernel, and whole panels of every kernel set.
constexpr Index slab_grain = 96;

// A team's own Gram sum and cross product must fit in this many elements.
constexpr Index private_elements = Index{1} << 20;

// Shorter rows would spend their time on summing across lanes.
constexpr Index shortest_round_trip = 96;

// Copies the first `order` rows into a padded matrix, each times its factor if there are any.
Matrix scaled_copy(const Matrix& from, Index order, const double* factors, Index rows,
                   Index columns) {
    Matrix to(rows, columns, 0.0);
    for (Index j = 0; j < std::min(columns, from.columns()); ++j)
        for (Index i = 0; i < order; ++i)
            to(i, j) = factors ? times(from(i, j), factors[i]) : from(i, j);
    return to;
}

const double* row_weights(const Operand<double>& a) { return a.map_by_row ? nullptr : a.weights; }

int count_teams(const Operand<double>& a, Index q, bool round_trips, int threads) {
    // A narrow cross product counts as a few vectors, however long it is.
    const bool small_sums = round_trips || 2 * q * (q + a.columns()) <= private_elements;
    return small_sums && a.rows() >= threads * std::max(q, slab_grain) ? threads : 1;
}

} // namespace

bool suits_round_trips(const View& a) {
    return (a.type == Type::float64 || a.type == Type::float32) && a.column_stride == 1 &&
           a.columns >= shortest_round_trip;
}

ProjectionPass::ProjectionPass(const Operand<double>& like, const Matrix& v, bool with_cross,
                               int threads)
    : v_(v), column_factors_(like.map_by_row ? like.weights : like.map.scale),
      masked_(column_factors_ && std::count(column_factors_, column_factors_ + v.rows(), 0.0) > 0),
      with_cross_(with_cross),
      threads_(threads_for(static_cast<double>(like.rows()) * static_cast<double>(like.columns()) *
                               static_cast<double>(v.columns() + 8),
                           threads)),
      round_trips_(with_cross && v.columns() <= vector_grain && like.map.origin &&
                   suits_round_trips(like.view)),
      teams_(count_teams(like, v.columns(), round_trips_, threads_)), scratch_(teams_),
      sums_(teams_), crosses_(teams_) {
    // An odd number of cache lines keeps the columns out of each other's way in the cache.
    if (round_trips_)
        padded_ = scaled_copy(v, v.rows(), column_factors_,
                              round_up(v.rows(), vector_grain) | vector_grain, vector_grain);
}

// Two products and a Gram sum for each slab.
void ProjectionPass::add_packed(const Operand<double>& a, Index team) {
    const int threads = threads_ / teams_;
    const Index p = a.columns(), q = v_.columns();
    if (!scratch_[team]) {
        auto& [y, forward, backward] = scratch_[team].emplace(Scratch{});
        const Index grains =
            std::max<Index>(threads == 1 ? 1 : 4, threads * elements_per_slab / p / slab_grain);
        y = Matrix(std::min(a.rows(), grains * slab_grain), q);
        sums_[team].emplace(Operand<double>{.view = y.view(), .weights = row_weights(a)}, threads);
        forward.emplace(a.view, q, threads);
        if (with_cross_) {
            backward.emplace(a.view.row_range(0, y.rows()).transposed(), q, threads, Cached::yes);
            crosses_[team].emplace(p * q);
        }
    }
    auto& [y, forward, backward] = *scratch_[team];
    for (Index first = 0; first < a.rows(); first += y.rows()) {
        Progress::poll();
        const Operand<double> slab = a.row_range(first, std::min(y.rows(), a.rows() - first));
        const MutableView scores = y.view().row_range(0, slab.rows());
        // The Gram sum weights the rows itself, since its column sums need the weights too.
        const double* const weights = row_weights(slab);
        (*forward)(weights ? Operand<double>{slab.view, slab.map} : slab, v_.view(), {scores});
        sums_[team]->add({.view = scores, .weights = weights});
        if (!with_cross_) continue;
        for (Index j = 0; j < q && weights; ++j)
            for (Index i = 0; i < slab.rows(); ++i) y(i, j) = times(y(i, j), weights[i]);
        crosses_[team]->expect(1, threads);
        (*backward)(slab.transposed(), scores,
                    {.view = view_of(crosses_[team]->partial(), p, q, 1, p), .add = true});
    }
}

void ProjectionPass::add_round_trips(const Operand<double>& a, Index team) {
    const auto scores_of = [&](const Operand<double>& slab) {
        const View y = scratch_[team]->y.view().transposed();
        return Operand<double>{.view = y.row_range(0, slab.rows()).column_range(0, v_.columns()),
                               .weights = row_weights(slab)};
    };
    constexpr Index slab_rows = 4 * slab_grain;
    if (!scratch_[team]) {
        scratch_[team].emplace(Scratch{}).y = Matrix(vector_grain, slab_rows);
        sums_[team].emplace(scores_of(a.row_range(0, std::min(slab_rows, a.rows()))), 1);
        crosses_[team].emplace(std::ssize(padded_.span()));
    }
    for (Index first = 0; first < a.rows(); first += slab_rows) {
        const Operand<double> slab = a.row_range(first, std::min(slab_rows, a.rows() - first));
        for (Index i = 0; i < slab.rows(); i += round_trip_rows) {
            crosses_[team]->expect(1, 1);
            active_kernel_set().level2.round_trip(
                slab.row_range(i, std::min(round_trip_rows, slab.rows() - i)),
                {padded_.data(), scratch_[team]->y.column(i), crosses_[team]->partial(),
                 padded_.rows(), v_.columns(), masked_ ? column_factors_ : nullptr});
        }
        sums_[team]->add(scores_of(slab));
    }
}

void ProjectionPass::add(const Operand<double>& a) {
    parallel_for(teams_, teams_, [&](Index team, int) {
        const auto [first, count] = share(a.rows(), team, teams_);
        const Operand<double> rows = a.row_range(first, count);
        round_trips_ ? add_round_trips(rows, team) : add_packed(rows, team);
    });
}

Projection ProjectionPass::finish() {
    const Index p = v_.rows(), q = v_.columns();
    for (int team = 0; team < teams_; ++team) scratch_[team].reset();
    Gram gram = collect(sums_.span(), q, threads_);
    if (round_trips_)
        return {std::move(gram),
                scaled_copy(collect(crosses_.span(), padded_.rows(), q), p, column_factors_, p, q)};
    return {std::move(gram), with_cross_ ? collect(crosses_.span(), p, q) : Matrix()};
}

Projection project(const Operand<double>& a, const Matrix& v, bool with_cross, int threads) {
    ProjectionPass pass(a, v, with_cross, threads);
    pass.add(a);
    return pass.finish();
}

} // namespace prinax
