#include "kernels/round_trips.hpp"

namespace prinax {
namespace {

// Shorter rows would spend their time on summing across lanes.
constexpr Index shortest_row = 96;

constexpr Index slab_rows = 4 * panel_grain;

// Each row of V is multiplied by its factor, if there are any. An odd number of cache lines keeps
// the columns out of each other's way in the cache.
Matrix padded_copy(const Matrix& v, const double* factors, int threads) {
    Matrix padded(round_up(v.rows(), vector_grain) | vector_grain, vector_grain);
    parallel_ranges(padded.rows(), vector_grain * work_per_sum, threads, [&](Range rows) {
        for (Index j = 0; j < vector_grain; ++j)
            for (Index i = rows.first; i < rows.end(); ++i)
                padded(i, j) = i >= v.rows() || j >= v.columns() ? 0
                               : factors                         ? times(v(i, j), factors[i])
                                                                 : v(i, j);
    });
    return padded;
}

// A team's members cannot share a round trip, so each thread needs sums of its own. The memory
// promise allows for those 16 vectors.
Workload round_trip_workload(Index rows, Index p, Index q) {
    Workload load = projection_workload(rows, p, q, true);
    load.step_work = 0;
    load.bytes_per_thread = load.team_bytes;
    return load;
}

} // namespace

bool RoundTripPass::suits(const View& a, Index vectors) {
    return vectors <= vector_grain && (a.type == Type::float64 || a.type == Type::float32) &&
           a.column_stride == 1 && a.columns >= shortest_row;
}

RoundTripPass::RoundTripPass(const Operand<double>& like, const Matrix& v, int threads)
    : p_(v.rows()), q_(v.columns()),
      schedule_(schedule_for(round_trip_workload(like.rows(), p_, q_), threads)),
      column_factors_(like.map_by_row ? like.weights : like.map.scale),
      masked_(column_factors_ && std::count(column_factors_, column_factors_ + p_, 0.0) > 0),
      padded_(padded_copy(v, column_factors_, schedule_.threads())), scores_(schedule_.teams),
      sums_(schedule_.teams), crosses_(schedule_.teams) {}

void RoundTripPass::add_share(const Operand<double>& a, Index team) {
    const auto scores_of = [&](const Operand<double>& slab) {
        return Operand<double>{.view =
                                   view_of(scores_[team]->data(), slab.rows(), q_, vector_grain, 1),
                               .weights = slab.row_weights()};
    };
    if (!scores_[team]) {
        scores_[team].emplace(vector_grain * slab_rows);
        sums_[team].emplace(scores_of(a.row_range(0, std::min(slab_rows, a.rows()))), 1);
        crosses_[team].emplace(std::ssize(padded_.span()));
    }
    for (Index first = 0; first < a.rows(); first += slab_rows) {
        const Operand<double> slab = a.row_range(first, std::min(slab_rows, a.rows() - first));
        for (Index i = 0; i < slab.rows(); i += round_trip_rows) {
            crosses_[team]->expect(1, 1);
            active_kernel_set().level2.round_trip(
                slab.row_range(i, std::min(round_trip_rows, slab.rows() - i)),
                {padded_.data(), scores_[team]->data() + i * vector_grain,
                 crosses_[team]->partial(), padded_.rows(), q_,
                 masked_ ? column_factors_ : nullptr});
        }
        sums_[team]->add(scores_of(slab));
    }
}

void RoundTripPass::add(const Operand<double>& a) {
    schedule_.for_each_share(a.rows(), [&](int team, Range mine) {
        add_share(a.row_range(mine.first, mine.count), team);
    });
}

Projection RoundTripPass::finish() {
    const int threads = schedule_.threads();
    Matrix cross = collect_crosses(crosses_.span(), p_, q_, padded_.rows(), threads);
    if (column_factors_)
        parallel_ranges(p_, work_per_sum * static_cast<double>(q_), threads, [&](Range rows) {
            for (Index j = 0; j < q_; ++j)
                for (Index i = rows.first; i < rows.end(); ++i)
                    cross(i, j) = times(cross(i, j), column_factors_[i]);
        });
    return {collect(sums_.span(), q_, threads), std::move(cross)};
}

} // namespace prinax
