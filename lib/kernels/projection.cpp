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

// Shorter rows would spend their time on summing across lanes.
constexpr Index shortest_round_trip = 96;

// One team's share of the pass, as two products and a Gram sum for each slab.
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

// The same on the round-trip kernel, with `padded` as the kernel takes V.
void project_by_round_trips(const Operand<double>& a, const Matrix& padded, Index columns,
                            std::optional<GramSum<double>>& sum, LongSum& cross) {
    const KernelSet& set = active_kernel_set();
    Matrix y(vector_grain, 4 * slab_grain);
    const View scores = y.view().row_range(0, columns).transposed();
    sum.emplace(Operand<double>{scores}, 1);
    const Index calls = round_trip_rows * ceil_div(a.columns(), set.float64.panel_width);
    const Prefetcher prefetcher(a.view.row_range(0, round_trip_rows), calls);
    for (Index first = 0; first < a.rows(); first += y.columns()) {
        const Index count = std::min(y.columns(), a.rows() - first);
        for (Index i = 0; i < count; i += round_trip_rows) {
            const Operand<double> rows =
                a.row_range(first + i, std::min(round_trip_rows, count - i));
            Lookahead ahead = prefetcher.at(rows.view.address(round_trip_rows, 0));
            cross.expect(1, 1);
            set.level2.round_trip(
                rows, {padded.data(), y.column(i), cross.partial(), padded.rows(), columns}, ahead);
        }
        sum->add({scores.row_range(0, count)});
    }
}

// Copies what two matrices have in common, with the scale of A's columns applied to its rows.
Matrix scaled_copy(const Matrix& from, Index rows, Index columns, const Operand<double>& a) {
    Matrix to(rows, columns, 0.0);
    for (Index j = 0; j < std::min(columns, from.columns()); ++j)
        for (Index i = 0; i < a.columns(); ++i)
            to(i, j) = from(i, j) * (a.map_by_row ? 1 : a.map.scale[i]);
    return to;
}

} // namespace

bool suits_round_trips(const View& a) {
    return (a.type == Type::float64 || a.type == Type::float32) && a.column_stride == 1 &&
           a.columns >= shortest_round_trip;
}

Projection project(const Operand<double>& a, const Matrix& v, bool with_cross, int threads) {
    const Index p = a.columns(), q = v.columns();
    threads = threads_for(static_cast<double>(a.rows()) * static_cast<double>(p) *
                              static_cast<double>(q + 8),
                          threads);
    // A narrow cross product counts as a few vectors, however long it is.
    const bool narrow =
        with_cross && q <= vector_grain && a.map.origin && suits_round_trips(a.view);
    const bool split_rows = (narrow || 2 * q * (q + p) <= private_elements) &&
                            a.rows() >= threads * std::max(q, slab_grain);
    const int teams = split_rows ? threads : 1;
    // An odd number of cache lines keeps the columns out of each other's way in the cache.
    const Matrix padded =
        narrow ? scaled_copy(v, round_up(p, vector_grain) | vector_grain, vector_grain, a)
               : Matrix();

    PerThread<GramSum<double>> sums(teams);
    PerThread<LongSum> crosses(teams);
    parallel_for(teams, teams, [&](Index team, int) {
        const auto [first, count] = share(a.rows(), team, teams);
        const Operand<double> rows = a.row_range(first, count);
        if (narrow)
            project_by_round_trips(rows, padded, q, sums[team],
                                   crosses[team].emplace(std::ssize(padded.span())));
        else
            project_rows(rows, v, threads / teams, sums[team],
                         with_cross ? &crosses[team].emplace(p * q) : nullptr);
    });

    Gram gram = collect(sums.span(), q, threads);
    if (narrow)
        return {std::move(gram), scaled_copy(collect(crosses.span(), padded.rows(), q), p, q, a)};
    return {std::move(gram), with_cross ? collect(crosses.span(), p, q) : Matrix()};
}

} // namespace prinax
