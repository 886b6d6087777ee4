// The data, as the routes see them: something over which they can make a few kinds of pass.
#pragma once

#include <optional>

#include "kernels/projection.hpp"
#include "source/accuracy.hpp"
#include "source/census.hpp"
#include "source/columns.hpp"
#include "source/frame.hpp"
#include "source/row_weights.hpp"

namespace prinax {

// Wide is tall, transposed: a pass works on A, which is the framed and weighted X or its transpose.
enum class Side {
    columns, // A = X, so A'A is p x p
    rows     // A = X', so A'A is n x n
};

// Takes some of A's rows, which are whole rows or whole columns of X, as that part of X itself.
using BlockVisitor = FunctionRef<void(const View& x, Range lines)>;

class Source {
public:
    Source(Index rows, Index columns, Type type, int threads)
        : census_(Census::of(rows, columns, type)), rows_(rows), columns_(columns),
          threads_(threads) {}
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    Index rows() const { return rows_; }
    Index columns() const { return columns_; }
    Index order(Side side) const { return side == Side::columns ? columns_ : rows_; }
    const Census& census() const { return census_; }
    Type type() const { return census_.type; }
    int threads() const { return threads_; }
    int passes() const { return passes_; }

    // Call as a pass starts. It is reported as progress, unless another source will do that.
    void count_pass(bool report = true);

    // Makes this one rank's part of a larger matrix.
    void place(const Placement& placement) { census_.place = placement; }

    // From now on, passes weight the rows and leave out the columns whose weight is 0. Either may
    // be absent, and the source only borrows them.
    void weigh(const RowWeights* rows, std::span<const double> columns, Index dropped_rows = 0);

    // The square roots of the rows' weights, or null.
    const double* roots() const { return roots_; }
    bool masked(Index j) const { return column_weights_ && column_weights_[j] == 0; }
    bool has_mask() const { return column_weights_ != nullptr; }
    std::span<const double> mask() const {
        return {column_weights_, has_mask() ? static_cast<std::size_t>(columns_) : 0};
    }

    // The data, if they are one array.
    virtual std::optional<View> dense() const { return {}; }

    // Whether describe() costs little beside gram(), and so should simply come first.
    virtual bool describes_cheaply() const { return false; }

    // Whether a pass finds the data in memory.
    virtual bool resident() const { return true; }

    // The one side from which passes can be made, if not both.
    virtual std::optional<Side> only_side() const { return {}; }

    // The elements that a pass reads.
    virtual Index entries() const { return rows_ * columns_; }

    // A point that is probably near the mean, for little cost. For a constant column it
    // is the column's value.
    virtual Buffer<double> guess_centre();

    // Accurate at any magnitude. Throws Fault::data on NaN, Inf or overflow.
    virtual Columns describe() = 0;

    // A'A and the column sums of A. On the side of the columns, it may leave out all those whose
    // scale is 0.
    virtual Gram gram(const Affine<double>& frame, Side side, Precision arithmetic) = 0;

    // The same of A V, in float64; and A'A V if `with_cross`.
    virtual Projection project(const Affine<double>& frame, Side side, const Matrix& v,
                               bool with_cross) = 0;

    // Writes A B, in float64. Returns whether every result is finite. Given the columns' variances,
    // each term is as accurate as centring first; with none, the frame must be a standardisation's.
    // On the side of the columns, the rows must have no weights.
    virtual bool multiply(const Affine<double>& frame, const double* variances, Side side,
                          const View& b, const Destination<double>& out) = 0;

    // One pass over the raw data, in order. A block is valid during its visit.
    virtual void for_each_block(Side side, BlockVisitor visit) = 0;

    // Throws Fault::data, naming the first NaN or Inf that is not left out, if there is one.
    virtual void require_finite(const char* name) = 0;

    // Throws Fault::data. `cure` ends the sentence if the value is NaN.
    [[noreturn]] void fail_not_finite(const char* name, double value, Index row, Index column,
                                      const char* cure = "") const;

protected:
    // Names the cause if describing a column gave NaN or Inf.
    void require_finite_spreads(const Columns& columns);

    void set_census(const Census& census) { census_ = census; }

private:
    Census census_;
    Index rows_;
    Index columns_;
    int threads_;
    int passes_ = 0;
    const double* roots_ = nullptr;
    const double* column_weights_ = nullptr;
};

[[noreturn]] void fail_variance_overflow(Position column);

// For the passes after the first, whose sums are finite unless the data have changed. Throws
// Fault::data.
void require_unchanged(bool finite);
void require_unchanged(const Matrix& gram);

// Either form of what Source::gram gives on the side of the p columns, from the other or itself.
Gram with_all_columns(Gram gram, const double* scales, Index p);
Gram with_scaled_columns(Gram gram, const double* scales, Index p);

} // namespace prinax
