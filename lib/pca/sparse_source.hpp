// Data in compressed sparse rows or columns.
#pragma once

#include "base/sparse_view.hpp"
#include "pca/source.hpp"

namespace prinax {

class SparseSource final : public Source {
public:
    SparseSource(const SparseView& x, int threads)
        : Source(x.rows, x.columns, x.type, threads), x_(x) {}

    std::optional<View> dense() const override { return {}; }
    Index entries() const override { return x_.entries(); }
    Buffer<double> guess_centre() override;
    Columns describe() override;
    Gram gram(const Affine<double>& frame, Side side, Precision arithmetic) override;
    Projection project(const Affine<double>& frame, Side side, const Matrix& v,
                       bool with_cross) override;
    bool multiply(const Affine<double>& frame, const double* variances, Side side, const View& b,
                  const Destination<double>& out) override;
    void require_finite(const char* name) const override;

private:
    SparseView x_;
};

} // namespace prinax
