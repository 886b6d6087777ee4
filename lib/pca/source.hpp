// The data, as the routes see them: something over which they can make a few kinds of pass.
#pragma once

#include <cmath>
#include <optional>

#include "kernels/projection.hpp"
#include "pca/accuracy.hpp"
#include "pca/frame.hpp"

namespace prinax {

// Wide is tall, transposed: a pass works on A, which is the framed X or its transpose.
enum class Side {
    columns, // A = X, so A'A is p x p
    rows     // A = X', so A'A is n x n
};

// What is known of each column. A mean is two doubles, since one cannot hold that of timestamps to
// the accuracy of their spread.
struct Columns {
    Buffer<double> origin; // the mean is origin + offset
    Buffer<double> offset;
    Buffer<double> spread; // the root mean square about the mean; 0 only for a constant column

    // From the means of z and z^2, where z = (x - origin) * unit.
    void set(Index j, double about, double unit, double mean, double mean_square) {
        origin[j] = about;
        offset[j] = mean / unit;
        spread[j] = std::sqrt(std::abs(mean_square - mean * mean)) / unit;
        if (spread[j] == 0 && mean_square > 0)
            spread[j] = std::numeric_limits<double>::denorm_min();
    }
};

class Source {
public:
    Source(Index rows, Index columns, Type type, int threads)
        : rows_(rows), columns_(columns), type_(type), threads_(threads) {}
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    Index rows() const { return rows_; }
    Index columns() const { return columns_; }
    Index order(Side side) const { return side == Side::columns ? columns_ : rows_; }
    Type type() const { return type_; }
    int threads() const { return threads_; }
    int passes() const { return passes_; }
    void count_pass() { ++passes_; }

    // The data, if they are one array in memory.
    virtual std::optional<View> dense() const = 0;

    // The elements that a pass reads.
    virtual Index entries() const = 0;

    // A point that is probably near the mean, for little cost. For a constant column it
    // is the column's value.
    virtual Buffer<double> guess_centre() = 0;

    // Accurate at any magnitude. Throws Fault::data on NaN, Inf or overflow.
    virtual Columns describe() = 0;

    // A'A and the column sums of A. Sparse data leave out the columns of X whose scale is 0.
    virtual Gram gram(const Affine<double>& frame, Side side, Precision arithmetic) = 0;

    // The same of A V, in float64; and A'A V if `with_cross`.
    virtual Projection project(const Affine<double>& frame, Side side, const Matrix& v,
                               bool with_cross) = 0;

    // Writes A B, in float64. Returns whether every result is finite. Given the columns' variances,
    // each term is as accurate as centring first; with none, the frame must be a standardisation's.
    virtual bool multiply(const Affine<double>& frame, const double* variances, Side side,
                          const View& b, const Destination<double>& out) = 0;

    // Throws Fault::data, naming the first NaN or Inf, if there is one.
    virtual void require_finite(const char* name) const = 0;

protected:
    // Names the cause if describing a column gave NaN or Inf.
    void require_finite_spreads(const Columns& columns) const;

private:
    Index rows_;
    Index columns_;
    Type type_;
    int threads_;
    int passes_ = 0;
};

[[noreturn]] void fail_not_finite(const char* name, double value, Index row, Index column);
[[noreturn]] void fail_variance_overflow(Index column);

} // namespace prinax
