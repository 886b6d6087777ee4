#include "kernels/projection.hpp"

#include "base/progress.hpp"

namespace prinax {
namespace {

// A slab of A has about this many elements for each thread, so that its second reading and its
// slab of Y come from the cache.
constexpr Index elements_per_slab = 49152;

// The scratch of a Multiplier, for each thread, when it packs both factors.
constexpr Index multiplier_bytes = Index{3} << 20;

// The rows that a team of so many members takes at a time. A V that is too large for the cache is
// fetched again for each slab, and so needs long ones.
Index slab_rows_for(Index p, Index q, int members) {
    const bool cached = p * q * bytes_of<double> <= active_kernels<double>().block_bytes;
    const Index fewest = !cached ? 8 : members > 1 ? 4 : 1;
    return panel_grain * std::max(fewest, members * elements_per_slab / p / panel_grain);
}

} // namespace

// A team meets for each of the two products, and twice for the Gram matrix of their result.
Workload projection_workload(Index rows, Index p, Index q, bool with_cross) {
    const Workload gram = gram_workload(1, q);
    const double per_row = gram.work + static_cast<double>(p * (q + 8) * (with_cross ? 2 : 1));
    const Index cross_bytes = with_cross ? 2 * p * q * bytes_of<double> : 0;
    return {.rows = rows,
            .work = static_cast<double>(rows) * per_row,
            .team_bytes =
                gram.team_bytes + cross_bytes + slab_rows_for(p, q, 1) * q * bytes_of<double>,
            .step_work = static_cast<double>(slab_rows_for(p, q, 2)) * per_row / 4,
            .bytes_per_thread = scratch_bytes_per_thread - 2 * multiplier_bytes};
}

template <class T>
ProjectionPass<T>::ProjectionPass(const Operand<T>& like, const View& v, bool with_cross,
                                  int threads)
    : v_(v), with_cross_(with_cross),
      schedule_(
          schedule_for(projection_workload(like.rows(), v.rows, v.columns, with_cross), threads)),
      scratch_(schedule_.teams), sums_(schedule_.teams), crosses_(schedule_.teams) {}

// Two products and a Gram sum for each slab.
template <class T>
void ProjectionPass<T>::add_share(const Operand<T>& a, Index team) {
    const int threads = schedule_.members;
    const Index p = a.columns(), q = v_.columns;
    if (!scratch_[team]) {
        const Index rows = std::min(a.rows(), slab_rows_for(p, q, threads));
        auto& [y, forward, backward] = scratch_[team].emplace(Scratch{});
        y = Buffer<T>(rows * q);
        sums_[team].emplace(
            Operand<T>{.view = view_of(y.data(), rows, q, 1, rows), .weights = a.row_weights()},
            threads);
        forward.emplace(a.view, q, threads);
        if (with_cross_) {
            backward.emplace(a.view.row_range(0, rows).transposed(), q, threads, Cached::yes);
            crosses_[team].emplace(p * q, threads);
        }
    }
    auto& [y, forward, backward] = *scratch_[team];
    const Index rows = y.size() / q;
    for (Index first = 0; first < a.rows(); first += rows) {
        Progress::poll();
        const Operand<T> slab = a.row_range(first, std::min(rows, a.rows() - first));
        const MutableView scores = view_of(y.data(), slab.rows(), q, 1, rows);
        // The Gram sum weights the rows itself, since its column sums need the weights too.
        const double* const weights = slab.row_weights();
        (*forward)(weights ? Operand<T>{slab.view, slab.map} : slab, v_, {scores});
        sums_[team]->add({.view = scores, .weights = weights});
        if (!with_cross_) continue;
        for (Index j = 0; j < q && weights; ++j)
            for (Index i = 0; i < slab.rows(); ++i)
                y[i + j * rows] = times(y[i + j * rows], static_cast<T>(weights[i]));
        crosses_[team]->expect(1, threads);
        (*backward)(slab.transposed(), scores,
                    {.view = view_of(crosses_[team]->partial(), p, q, 1, p), .add = true});
    }
}

template <class T>
void ProjectionPass<T>::add(const Operand<T>& a) {
    schedule_.for_each_share(a.rows(), [&](int team, Range mine) {
        add_share(a.row_range(mine.first, mine.count), team);
    });
}

template <class T>
Projection ProjectionPass<T>::finish() {
    const Index p = v_.rows, q = v_.columns;
    const int threads = schedule_.threads();
    for (int team = 0; team < schedule_.teams; ++team) scratch_[team].reset();
    return {collect(sums_.span(), q, threads),
            with_cross_ ? collect_crosses(crosses_.span(), p, q, p, threads) : Matrix()};
}

Matrix collect_crosses(std::span<const std::optional<LongSum>> crosses, Index p, Index q,
                       Index stride, int threads) {
    Matrix cross(p, q);
    const double work_per_row = work_per_sum * static_cast<double>(q * std::ssize(crosses));
    parallel_ranges(p, work_per_row, threads, [&](Range rows) {
        for (Index j = 0; j < q; ++j)
            add_up(crosses, {j * stride + rows.first, rows.count}, cross.column(j) + rows.first);
    });
    return cross;
}

template <class T>
Projection project(const Operand<T>& a, const View& v, bool with_cross, int threads) {
    ProjectionPass<T> pass(a, v, with_cross, threads);
    pass.add(a);
    return pass.finish();
}

template class ProjectionPass<float>;
template class ProjectionPass<double>;
template Projection project(const Operand<float>&, const View&, bool, int);
template Projection project(const Operand<double>&, const View&, bool, int);

} // namespace prinax
