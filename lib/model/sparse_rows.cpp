#include "model/sparse_rows.hpp"

#include "kernels/copy.hpp"

namespace prinax {
namespace {

// An entry here reads across the axes, which costs as much as transform() spends on preparing this
// many columns.
constexpr Index columns_per_entry = 4;

constexpr Index components_at_once = 64;

// Adds each of a row's entries to its scores on the components from `first` on.
template <class T>
void add_entries(const Model& model, const SparseView& x, Index row, Index first,
                 std::span<DoubleDouble> scores) {
    const Matrix& axes = model.results().axes;
    const double* const scales = model.maps().to_model.scale;
    for (Index e = x.start(row); e < x.start(row + 1); ++e) {
        const Index j = x.index(e);
        if (scales[j] == 0) continue;
        const auto value = static_cast<double>(static_cast<const T*>(x.values)[e]);
        // Loaded in a loop of their own, the far-apart elements wait for memory together.
        double factors[components_at_once];
        for (Index c = 0; c < std::ssize(scores); ++c) factors[c] = scales[j] * axes(j, first + c);
        for (Index c = 0; c < std::ssize(scores); ++c)
            scores.data()[c].add_product(value, factors[c]);
    }
}

} // namespace

bool transform_few_entries(const Model& model, const SparseView& x, const MutableView& scores,
                           bool whiten) {
    if (!x.by_rows || x.entries() > x.columns / columns_per_entry ||
        !std::isnan(model.results().fill_value))
        return false;
    const Destination<double> out{scores, whiten ? model.maps().whitening : Affine<double>{}};
    for (Index first = 0; first < scores.columns; first += components_at_once) {
        const Index count = std::min(components_at_once, scores.columns - first);
        for (Index i = 0; i < x.rows; ++i) {
            DoubleDouble sums[components_at_once];
            double rounded[components_at_once];
            for (Index c = 0; c < count; ++c) sums[c] = model.score_of_zeros(first + c);
            with_type(x.type, [&]<class T>(T) {
                add_entries<T>(model, x, i, first, {sums, sums + count});
            });
            for (Index c = 0; c < count; ++c) rounded[c] = sums[c].value();
            if (!copy({view_of(rounded, 1, count, count, 1)},
                      out.row_range(i, 1).column_range(first, count)))
                return false;
        }
    }
    return true;
}

} // namespace prinax
