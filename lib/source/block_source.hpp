// Dense data that come a block of whole rows or whole columns at a time.
#pragma once

#include "source/data.hpp"

namespace prinax {

// Ends the sentence about a gap in the data.
inline constexpr const char* cure_for_gaps =
    ": to go on with gaps, fit with missing set to drop or impute";

class BlockSource : public Data {
public:
    Costs costs() const override;
    std::optional<LineSample> sample(Side side, Index count, double phase) override;
    Buffer<double> guess_centre() override;
    Columns describe() override;
    Gram gram(const Affine<double>& frame, Side side, Summing summing) override;
    std::optional<RowProducts> describe_with_gram(const ColumnFactor* factor,
                                                  Summing summing) override;
    Projection project(const Affine<double>& frame, Side side, const Matrix& v,
                       Products wanted) override;
    bool multiply(const Affine<double>& frame, const double* variances, Side side, const View& b,
                  const Destination<double>& out,
                  Precision arithmetic = Precision::float64) override;
    void for_each_block(Side side, BlockVisitor visit) final;
    void require_finite(const char* name) override;
    BlockSource* blocks() final { return this; }

    Index entries() const { return rows() * columns(); }

    // Whether a pass finds the data in memory.
    virtual bool resident() const = 0;

    // The side whose blocks cross the matrix the short way.
    Side short_side() const { return rows() >= columns() ? Side::columns : Side::rows; }

    // The first element, by rows, that is not left out and that `picks`.
    struct Element {
        Index row;
        Index column;
        double value;
    };
    std::optional<Element> find_first(FunctionRef<bool(double)> picks);

    // Those rows of A, as their part of X. It is valid until the next call.
    virtual View block(Side side, Range lines) = 0;

protected:
    using Data::Data;

    virtual Index lines_per_block(Side side) const = 0;

    // Of the whole of X, with the type and strides of its blocks, but perhaps with no data.
    virtual View layout() const = 0;

private:
    bool suits_float32() const;
    Matrix directions_for(Summing summing, Side side, const Affine<double>& frame);
    template <class T>
    Operand<T> operand(const View& x, Range lines, const Affine<T>& frame, Side side) const;
    template <class T>
    Gram gram_in(const Affine<T>& frame, Side side, const Matrix& directions);
    template <class T>
    RowProducts describe_with_gram_in(const ColumnFactor* factor, const Matrix& directions);
    template <class Pass, class T, class... Arguments>
    Projection project_by(const Affine<T>& frame, Side side, const Arguments&... arguments);
    template <class T>
    bool multiply_in(const Affine<T>& frame, Side side, const View& b, const Destination<T>& out);
};

} // namespace prinax
