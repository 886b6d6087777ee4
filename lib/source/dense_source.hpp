// Data that are one strided array, in memory or mapped.
#pragma once

#include "source/block_source.hpp"

namespace prinax {

class DenseSource final : public BlockSource {
public:
    // `type` sets the contract: the data may have been widened since they were stored.
    DenseSource(const View& x, int threads, Type type)
        : BlockSource(x.rows, x.columns, type, threads), x_(x) {}
    DenseSource(const View& x, int threads) : DenseSource(x, threads, x.type) {}

    std::optional<View> dense() const override { return x_; }
    bool resident() const override;
    Gram gram(const Affine<double>& frame, Side side, Precision arithmetic) override;

private:
    Index lines_per_block(Side side) const override;
    View block(Side side, Range lines) override;
    Sample choose_sample(Index count, double phase) const override;
    View sample(const Sample& chosen) override {
        return x_.row_range(chosen.first, chosen.count, chosen.step);
    }

    View x_;
};

// About `count` rows, evenly spread from `phase` (a share of the gap between them) on. The gap has
// no small factor, so that data with a short period are seen in every phase.
View sample_rows(const View& x, Index count, double phase = 0.5);

} // namespace prinax
