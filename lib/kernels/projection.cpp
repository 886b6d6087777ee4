#include "kernels/projection.hpp"

#include "kernels/multiply.hpp"

namespace prinax {
namespace {

// A slab of A has about this many elements for each thread, so that its second reading and its
// slab of Y come from the cache.
constexpr Index elements_per_slab = 49152;

// Whole blocks of the Gram kernel, and whole panels of every kernel set.
constexpr Index slab_grain = 96;

// A team's own Gram sum and cross product must fit in this many elements.
constexpr Index private_elements = Index{1} << 20;

// One team's share of the pass.
void project_rows(const Operand<double>& a, const Matrix& v, int threads,
                  std::optional<GramSum<double>>& sum, LongSum* cross) {
    const Index grains = std::max<Index>(threads == 1 ? 1 : 4,
                                         threads * elements_per_slab / a.columns() / slab_grain);
    Matrix y(std::min(a.rows(), grains * slab_grain), v.columns());
    sum.emplace(Operand<double>{y.view()}, threads);
    Multiplier<double> forward(a.view, v.columns(), threads);
    std::optional<Multiplier<double>> backward;
    if (cross)
        backward.emplace(a.view.row_range(0, y.rows()).transposed(), v.columns(), threads,
                         Cached::yes);
    for (Index first = 0; first < a.rows(); first += y.rows()) {
        const Operand<double> slab = a.row_range(first, std::min(y.rows(), a.rows() - first));
        const MutableView scores = y.view().row_range(0, slab.rows());
        forward(slab, v.view(), {scores});
        sum->add({scores});
        if (!cross) continue;
        cross->expect(1, threads);
        (*backward)(slab.transposed(), scores,
                    {.view = view_of(cross->partial(), a.columns(), v.columns(), 1, a.columns()),
                     .add = true});
    }
}

} // namespace

Projection project(const Operand<double>& a, const Matrix& v, bool with_cross, int threads) {
    const Index p = a.columns(), q = v.columns();
    threads = threads_for(static_cast<double>(a.rows()) * static_cast<double>(p) *
                              static_cast<double>(q + 8),
                          threads);
    const bool split_rows =
        2 * q * (q + p) <= private_elements && a.rows() >= threads * std::max(q, slab_grain);
    const int teams = split_rows ? threads : 1;

    PerThread<GramSum<double>> sums(teams);
    PerThread<LongSum> crosses(teams);
    parallel_for(teams, teams, [&](Index team, int) {
        const auto [first, count] = share(a.rows(), team, teams);
        project_rows(a.row_range(first, count), v, threads / teams, sums[team],
                     with_cross ? &crosses[team].emplace(p * q) : nullptr);
    });

    return {collect(sums.span(), q, threads),
            with_cross ? collect(crosses.span(), p, q) : Matrix()};
}

} // namespace prinax
