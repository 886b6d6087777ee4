#include "model/slice_transform.hpp"

#include "kernels/copy.hpp"
#include "kernels/multiply.hpp"
#include "model/float64_rows.hpp"
#include "model/gaps_scoring.hpp"
#include "model/model_rows.hpp"

namespace prinax {
namespace {

// Both sides of a row's normal equations are sums over its columns, and so over the ranks.
class SliceScores {
public:
    SliceScores(const Model& slice, Data& part, Index components)
        : slice_(slice), part_(part), group_(*part.census().place.group),
          searched_(slice.unmasked_columns() > 0 ? source_to_search(slice, part) : nullptr),
          maps_(slice.maps()),
          shrinkage_(heeds_gaps(slice) ? Shrinkage::of(slice, &group_) : Shrinkage({})),
          components_(components),
          axes_(heeds_gaps(slice) ? maps_.axes : maps_.axes.column_range(0, components)),
          scores_(axes_.columns, part.rows(), 0.0), gaps_(part.rows(), 0.0) {}

    // With 0 in the gaps. Returns whether there are any.
    bool sum_products();
    void solve_for_gaps();
    bool has_gap(Index row) const { return gaps_[row] > 0; }
    View scores() const { return scores_.view().row_range(0, components_).transposed(); }

private:
    GapScorer scorer() const {
        return {axes_, shrinkage_, maps_.to_model,
                GapTest(slice_.results().fill_value, part_.type())};
    }
    void multiply_searching(const View& x, Index first_row);
    void read_row(Index row, GapScorer& reader, Matrix& z) const;
    bool solve_normal_equations(Index row, const double* gap_products, double* y) const;
    void regress(Index row, double* y);
    void solve_batch(std::span<const Index> rows);

    const Model& slice_;
    Data& part_;
    Group& group_;
    BlockSource* searched_;
    Maps<double> maps_;
    Shrinkage shrinkage_;
    Index components_;    // that are wanted
    View axes_;           // all of them, if there may be gaps to fill
    Matrix scores_;       // a column for each row
    Buffer<double> gaps_; // in each row
};

void SliceScores::multiply_searching(const View& x, Index first_row) {
    const Index chunk = rows_per_chunk(x.rows, x.columns, 1);
    all_chunks(x.rows, chunk, part_.threads(), [&](Index first, Index count) {
        GapScorer reader = scorer();
        Matrix z(x.columns, count);
        const Float64Rows raw(x.row_range(first, count));
        for (Index i = 0; i < count; ++i)
            gaps_[first_row + first + i] =
                static_cast<double>(reader.read(raw[i], z.column(i)).size());
        multiply<double>({z.view().transposed()}, axes_,
                         {scores_.view().column_range(first_row + first, count).transposed()}, 1);
        return true;
    });
}

bool SliceScores::sum_products() {
    if (searched_)
        part_.for_each_block(Side::columns,
                             [&](const View& x, Range rows) { multiply_searching(x, rows.first); });
    else if (slice_.unmasked_columns() > 0 && part_.rows() > 0)
        part_.multiply(maps_.to_model, slice_.results().column_variances.data(), Side::columns,
                       axes_, {scores_.view().transposed()});
    group_.sum({scores_.data(), scores_.span().size()});
    if (!heeds_gaps(slice_)) return false;
    group_.sum(gaps_);
    return std::ranges::any_of(gaps_, [](double count) { return count > 0; });
}

void SliceScores::read_row(Index row, GapScorer& reader, Matrix& z) const {
    reader.read(Float64Rows(searched_->block(Side::columns, {row, 1}))[0], z.data());
}

// These two find the y of gaps_scoring.hpp.
bool SliceScores::solve_normal_equations(Index row, const double* gap_products, double* y) const {
    const Index k = axes_.columns;
    const Buffer<double>& factors = shrinkage_.factors;
    Matrix g(k, k);
    for (Index j = 0; j < k; ++j) {
        y[j] = scores_(j, row) * factors[j];
        for (Index i = 0; i <= j; ++i) g(i, j) = gap_products[j * k + i] * factors[i] * factors[j];
    }
    return solve_complement(g.data(), k, y);
}

// Collective. Each rank reduces its own equations to k, and all the ranks then solve the lot.
void SliceScores::regress(Index row, double* y) {
    const Index k = axes_.columns;
    LeastSquares own(k), all(k);
    if (searched_) {
        GapScorer reader = scorer();
        Matrix z(part_.columns(), 1);
        read_row(row, reader, z);
        reader.add_equations(z.data(), own);
    }
    Matrix equations(k + 1, k * group_.size(), 0.0);
    std::ranges::copy(own.equations().span(), equations.column(k * group_.rank()));
    group_.sum({equations.data(), equations.span().size()});
    for (Index e = 0; e < equations.columns(); ++e) all.add(equations.column(e));
    all.solve(shrinkage_.penalties.span(), y);
}

// With M the rows of V at a row's gaps, the fills add M'M sqrt(I - s / L) y to its scores.
void SliceScores::solve_batch(std::span<const Index> rows) {
    const Index k = axes_.columns, count = std::ssize(rows);
    GapScorer reader = scorer();
    Matrix z(part_.columns(), 1), products(k * k, count, 0.0), y(k, count);
    for (Index r = 0; r < count && searched_; ++r) {
        read_row(rows.data()[r], reader, z);
        reader.add_gap_products(products.column(r));
    }
    group_.sum({products.data(), products.span().size()});
    Buffer<double> unsolved(count);
    for (Index r = 0; r < count; ++r)
        unsolved[r] = !solve_normal_equations(rows.data()[r], products.column(r), y.column(r));
    group_.sum(unsolved); // so that the ranks agree
    for (Index r = 0; r < count; ++r) {
        const Index row = rows.data()[r];
        if (unsolved[r] > 0) regress(row, y.column(r));
        for (Index j = 0; j < k; ++j)
            for (Index i = 0; i < k; ++i)
                scores_(i, row) += products(j * k + i, r) * shrinkage_.factors[j] * y(j, r);
    }
}

void SliceScores::solve_for_gaps() {
    Buffer<Index> rows(gaps_.size());
    Index count = 0;
    for (Index i = 0; i < gaps_.size(); ++i)
        if (gaps_[i] > 0) rows[count++] = i;
    const Index batch = rows_per_chunk(count, axes_.columns * axes_.columns, 1);
    for (Index first = 0; first < count; first += batch) {
        Progress::poll();
        solve_batch({rows.data() + first, rows.data() + std::min(count, first + batch)});
    }
    // Ranks with different kernel sets round differently.
    group_.broadcast(scores_.data(), std::ssize(scores_.span()) * bytes_of<double>);
}

} // namespace

void transform_slice(const Model& slice, Data& part, const MutableView& scores, bool whiten,
                     const RowWeights* fitted) {
    const Weighted masked(part, slice.mask());
    SliceScores sums(slice, *masked, scores.columns);
    const bool gaps = sums.sum_products(),
               refused = gaps && slice.results().missing == Missing::error;
    if (gaps && !refused) sums.solve_for_gaps();
    const Destination<double> out{scores, whiten ? slice.maps().whitening : Affine<double>{}};
    const bool finite = copy({sums.scores()}, out);
    if (fitted && fitted->rows < part.rows()) {
        for (Index i = 0; i < part.rows() && (refused || !finite); ++i)
            if ((refused && sums.has_gap(i)) ||
                !copy({sums.scores().row_range(i, 1)}, out.row_range(i, 1)))
                blank_row_or_fail(*fitted, i, scores.row_range(i, 1));
        return;
    }

    Group& group = *part.census().place.group;
    if (maximum_over(&group, refused || !finite) == 0) return;
    require_usable(slice, part);
    group.from_leader(0); // so that no rank blames overflow before all have looked
    if (!finite) fail_output_overflow("scores", scores);
}

} // namespace prinax
