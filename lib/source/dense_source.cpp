#include "source/dense_source.hpp"

#include <numeric>

#include "kernels/integer_gram.hpp"

namespace prinax {
namespace {

// The threads meet, and progress is reported, after this many elements each.
constexpr Index elements_per_block = Index{1} << 25;

// Whole slabs of every kernel.
constexpr Index line_grain = 768;

Index sampling_gap(Index rows, Index count) {
    Index gap = std::max<Index>(1, rows / count);
    while (std::gcd(gap, Index{2} * 3 * 5 * 7) > 1) --gap;
    return gap;
}

} // namespace

View sample_rows(const View& x, Index count, double phase) {
    const Index gap = sampling_gap(x.rows, count);
    const auto first = static_cast<Index>(phase * static_cast<double>(gap));
    return x.row_range(first, ceil_div(x.rows - first, gap), gap);
}

BlockSource::Sample DenseSource::choose_sample(Index count, double phase) const {
    const Index gap = sampling_gap(rows(), count);
    const auto first = static_cast<Index>(phase * static_cast<double>(gap));
    return {first, ceil_div(rows() - first, gap), gap};
}

bool DenseSource::resident() const {
    return static_cast<double>(entries() * bytes_in(x_.type)) < usable_memory();
}

Index DenseSource::lines_per_block(Side side) const {
    if (entries() <= elements_per_block) return elements_per_block;
    return round_up(std::max<Index>(1, elements_per_block / order(side)), line_grain) * threads();
}

View DenseSource::block(Side side, Range lines) {
    return side == Side::columns ? x_.row_range(lines.first, lines.count)
                                 : x_.column_range(lines.first, lines.count);
}

Gram DenseSource::gram(const Affine<double>& frame, Side side, Precision arithmetic) {
    if (side == Side::rows || roots() || !has_integer_gram(x_))
        return BlockSource::gram(frame, side, arithmetic);
    count_pass();
    return integer_gram({x_, frame}, threads());
}

} // namespace prinax
