// Dense data that come a block of whole rows or whole columns at a time.
#pragma once

#include "source/source.hpp"

namespace prinax {

// Ends the sentence about a gap in the data.
inline constexpr const char* cure_for_gaps =
    ": to go on with gaps, fit with missing set to drop or impute";

class BlockSource : public Source {
public:
    using Source::Source;

    Buffer<double> guess_centre() override;
    Columns describe() override;
    Gram gram(const Affine<double>& frame, Side side, Precision arithmetic) override;
    Projection project(const Affine<double>& frame, Side side, const Matrix& v,
                       bool with_cross) override;
    bool multiply(const Affine<double>& frame, const double* variances, Side side, const View& b,
                  const Destination<double>& out) override;
    void for_each_block(Side side, BlockVisitor visit) final;
    void require_finite(const char* name) override;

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
    // Rows first, first + step, ...
    struct Sample {
        Index first;
        Index count;
        Index step;
    };

    virtual Index lines_per_block(Side side) const = 0;

    // About `count` rows that are cheap to get, from a place that `phase`, in [0, 1), chooses.
    virtual Sample choose_sample(Index count, double phase) const;
    virtual View sample(const Sample& chosen) {
        return block(Side::columns, {chosen.first, chosen.count});
    }

private:
    template <class T>
    Operand<T> operand(const View& x, Range lines, const Affine<T>& frame, Side side) const;
    template <class T>
    Gram gram_in(const Affine<T>& frame, Side side);
    Frame frame_at(const View& row, Index first_column) const;
    void describe_block(const View& x, const double* weights, double weight, Index first_column,
                        Columns& result) const;
};

} // namespace prinax
