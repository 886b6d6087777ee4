// Data that are one strided array in memory.
#pragma once

#include "pca/source.hpp"

namespace prinax {

class DenseSource final : public Source {
public:
    DenseSource(const View& x, int threads) : Source(x.rows, x.columns, x.type, threads), x_(x) {}

    std::optional<View> dense() const override { return x_; }
    Index entries() const override { return rows() * columns(); }
    Buffer<double> guess_centre() override;
    Columns describe() override;
    Gram gram(const Affine<double>& frame, Side side, Precision arithmetic) override;
    Projection project(const Affine<double>& frame, Side side, const Matrix& v,
                       bool with_cross) override;
    bool multiply(const Affine<double>& frame, const double* variances, Side side, const View& b,
                  const Destination<double>& out) override;
    void require_finite(const char* name) const override;

private:
    // A, for one more pass.
    template <class T>
    Operand<T> read(const Affine<T>& frame, Side side) {
        count_pass();
        const Operand<T> x{x_, frame};
        return side == Side::columns ? x : x.transposed();
    }

    View x_;
};

// About `count` rows, evenly spread from `phase` (a share of the gap between them) on. The gap has
// no small factor, so that data with a short period are seen in every phase.
View sample_rows(const View& x, Index count, double phase = 0.5);

} // namespace prinax
