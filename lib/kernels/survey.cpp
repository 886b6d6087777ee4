#include "kernels/survey.hpp"

#include "kernels/long_sum.hpp"

namespace prinax {
namespace {

// A packed block has about this many elements, and stays in the first-level cache.
constexpr Index elements_per_block = 3072;

} // namespace

Surveyor::Surveyor(Index rows, Index columns, const Kernels<double>& kernels)
    : kernels_(kernels), padded_(round_up(columns, kernels.panel_width)),
      block_rows_(
          std::min(rows, std::clamp<Index>(elements_per_block / padded_ / 8 * 8, 8, gram_depth))),
      panels_(padded_ * block_rows_), results_(3 * padded_), earlier_(2 * padded_) {}

void Surveyor::prefetch_like(const View& a) {
    if (a.rows > block_rows_)
        prefetcher_ =
            Prefetcher(a.row_range(0, block_rows_), kernels_.squares(block_rows_, a.columns));
}

void Surveyor::survey(const Operand<double>& a) {
    const Index width = kernels_.panel_width;
    std::ranges::fill(results_, 0.0);
    std::ranges::fill(earlier_, 0.0);
    for (Index first = 0; first < a.rows(); first += block_rows_) {
        if (first > 0 && first % (terms_per_carry * block_rows_) == 0)
            carry_sums(results_.data(), earlier_.data(), earlier_.size());
        const Index depth = std::min(block_rows_, a.rows() - first);
        Lookahead ahead = prefetcher_.at(a.view.address(first + depth, 0));
        kernels_.pack_ahead(a.row_range(first, depth).transposed(), panels_.data(), depth * width,
                            ahead);
        for (Index j = 0; j < a.columns(); j += width) {
            const auto vectors =
                static_cast<int>(ceil_div(std::min(width, a.columns() - j), kernels_.lanes));
            double* const results = results_.data() + j;
            const double* const panel = panels_.data() + j * depth;
            double unweighted[widest_panel / bytes_of<double>] = {};
            kernels_.survey(panel, vectors, depth, a.weights ? unweighted : results,
                            results + padded_, results + 2 * padded_);
            if (a.weights)
                kernels_.add_weighted_rows(panel, vectors, depth, a.weights + first, results);
        }
    }
}

} // namespace prinax
