// Two sets of rows, as a few rows that have the scatter of them all:
//
//     B                        the earlier set's factor, so that B'B is its scatter
//     sqrt(w) (x - its mean)   the later set's rows, or else its factor
//     sqrt(a b / (a + b)) d    for sets of weights a and b, whose means differ by d
//     sqrt(a + b) e            only if the centre is not the mean: e = mean - centre
//
// The stack is never stored. A pass forms it in the cache, some columns at a time, and only from
// the side of the rows.
#pragma once

#include "source/source.hpp"

namespace prinax {

// One of the two sets: its total weight, its columns' statistics, and its rows or their factor.
struct Layer {
    double weight;
    const Columns& columns;
    View rows;                     // of float64
    const double* roots = nullptr; // sqrt(w) for each row; null for a factor
};

class StackSource final : public Source {
public:
    // The census is of the rows that the layers stand for. They must outlive the stack.
    StackSource(const Layer& earlier, const Layer& later, bool off_mean, const Census& census,
                int threads);

    static Index height(const Layer& earlier, const Layer& later, bool off_mean) {
        return earlier.rows.rows + later.rows.rows + (off_mean ? 2 : 1);
    }

    Costs costs() const override;
    Columns describe() override;
    void require_finite(const char*) override {}

    // These read a frame's shift only if the centre is off the mean. A null scale is 1.
    Gram gram(const Affine<double>& frame, Side, Summing) override;
    Projection project(const Affine<double>& frame, Side, const Matrix& v,
                       Products wanted) override;
    // `out` may be where a layer's rows are.
    bool multiply(const Affine<double>& frame, const double*, Side, const View& b,
                  const Destination<double>& out, Precision = Precision::float64) override;

    // These two give upper triangles. The first is the Gram matrix of about `count` evenly spread
    // columns. The second is that of the stack, once N'B is added to the rows after B.
    Matrix gram_of_sample(const double* scale, Index count) const;
    Matrix gram_of_residuals(const Affine<double>& frame, const Matrix& n);

    Index earlier_rows() const { return earlier_.rows.rows; }
    double later_share() const { return later_.weight / weight_; }

    // The stack times these p x k axes.
    Matrix scores(const Affine<double>& frame, const Matrix& axes);

    // The coefficients of the stack's rows that sum to a layer's mean less the centre.
    Buffer<double> shift_of_earlier() const;
    Buffer<double> shift_of_later() const;

private:
    // `next` lists lines that the next block will read.
    using Visitor =
        FunctionRef<void(int team, const MutableView& transposed, Range columns, Lookahead& next)>;

    Gram sum_blocks(const Affine<double>& frame, const Matrix* n);
    void for_each_block(const Affine<double>& frame, Visitor visit);
    void fill(const Affine<double>& frame, const Affine<double>& neutral, Range columns, Index row,
              double* to) const;
    Buffer<double> shift(double share_of_distance) const;

    Layer earlier_, later_;
    bool off_mean_;
    double weight_;
    double root_between_;
    Schedule schedule_;
};

} // namespace prinax
