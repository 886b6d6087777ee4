#include "kernels/survey.hpp"

namespace prinax {
namespace {

// A packed block has about this many elements, and stays in the second-level cache.
constexpr Index elements_per_block = 16384;

} // namespace

Surveyor::Surveyor(Index rows, Index columns, const Kernels<double>& kernels)
    : kernels_(kernels), padded_(round_up(columns, kernels.panel_width)),
      block_rows_(std::min(rows, std::clamp<Index>(elements_per_block / padded_ / 8 * 8, 8, 96))),
      panels_(padded_ * block_rows_), results_(3 * padded_) {}

void Surveyor::survey(const Operand<double>& a) {
    const Index width = kernels_.panel_width;
    std::ranges::fill(results_, 0.0);
    for (Index first = 0; first < a.rows(); first += block_rows_) {
        const Index depth = std::min(block_rows_, a.rows() - first);
        kernels_.pack(a.row_range(first, depth).transposed(), panels_.data(), depth * width);
        for (Index j = 0; j < a.columns(); j += width) {
            const auto vectors =
                static_cast<int>(ceil_div(std::min(width, a.columns() - j), kernels_.lanes));
            double* const results = results_.data() + j;
            kernels_.survey(panels_.data() + j * depth, vectors, depth, results, results + padded_,
                            results + 2 * padded_);
        }
    }
}

} // namespace prinax
