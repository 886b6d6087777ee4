#include "model/slice_transform.hpp"

#include "kernels/copy.hpp"
#include "kernels/multiply.hpp"
#include "model/gaps_scoring.hpp"
#include "model/model_rows.hpp"

namespace prinax {
namespace {

// Both sides of a row's normal equations are sums over its columns, and so over the ranks.
class SliceScores {
public:
    SliceScores(const Model& slice, Source& part, Index components)
        : slice_(slice), part_(part), group_(*part.census().place.group),
          searched_(slice.unmasked_columns() > 0 ? source_to_search(slice, part) : nullptr),
          maps_(slice.maps()), axes_(maps_.axes.column_range(0, components)),
          scores_(components, part.rows(), 0.0), gaps_(part.rows(), 0.0) {}

    // With 0 in the gaps. Returns whether there are any.
    bool sum_products();
    void solve_for_gaps();
    bool has_gap(Index row) const { return gaps_[row] > 0; }
    View scores() const { return scores_.view().transposed(); }

private:
    GapScorer scorer() const {
        const Results& results = slice_.results();
        return {axes_, results.null_components.data(), maps_.to_model,
                GapTest(results.fill_value, part_.type())};
    }
    void multiply_searching(const View& x, Index first_row);

    const Model& slice_;
    Source& part_;
    Group& group_;
    BlockSource* searched_;
    Maps<double> maps_;
    View axes_;
    Matrix scores_;       // a column for each row
    Buffer<double> gaps_; // in each row
};

void SliceScores::multiply_searching(const View& x, Index first_row) {
    const Index chunk = rows_per_chunk(x.rows, x.columns, 1);
    all_chunks(x.rows, chunk, part_.threads(), [&](Index first, Index count) {
        GapScorer reader = scorer();
        Matrix z(x.columns, count);
        copy({x.row_range(first, count).transposed()}, {z.view()});
        for (Index i = 0; i < count; ++i)
            gaps_[first_row + first + i] = static_cast<double>(reader.read(z.column(i)).size());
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

void SliceScores::solve_for_gaps() {
    const Index c = axes_.columns;
    Buffer<Index> rows(gaps_.size());
    Index count = 0;
    for (Index i = 0; i < gaps_.size(); ++i)
        if (gaps_[i] > 0) rows[count++] = i;

    GapScorer reader = scorer();
    ShortestSolution solver;
    Matrix z(part_.columns(), 1);
    Buffer<double> t;
    all_chunks(count, rows_per_chunk(count, c * c, 1), 1, [&](Index first, Index batch) {
        Matrix products(c * c, batch, 0.0);
        for (Index r = 0; r < batch && searched_; ++r) {
            copy({searched_->block(Side::columns, {rows[first + r], 1}).transposed()}, {z.view()});
            reader.read(z.data());
            reader.add_gap_products(products.column(r));
        }
        group_.sum({products.data(), products.span().size()});
        for (Index r = 0; r < batch; ++r) {
            const double* const g = products.column(r);
            const auto diagonal = [&](Index j) { return g[j * c + j]; };
            const auto add_column = [&](Index j, double* sum) { std::copy_n(g + j * c, c, sum); };
            double* const scores = scores_.column(rows[first + r]);
            clear_padded(t, c);
            std::copy_n(scores, c, t.data());
            solver.solve({c, diagonal, add_column}, t.data());
            for (Index j = 0; j < c; ++j) // Inf in the row must still show
                if (std::isfinite(scores[j])) scores[j] = t[j];
        }
        return true;
    });
    // Ranks with different kernel sets round differently.
    group_.broadcast(scores_.data(), std::ssize(scores_.span()) * bytes_of<double>);
}

} // namespace

void transform_slice(const Model& slice, Source& part, const MutableView& scores, bool whiten,
                     const RowWeights* fitted) {
    part.weigh(nullptr, slice.results().column_weights.span());
    SliceScores sums(slice, part, scores.columns);
    const bool gaps = sums.sum_products(),
               refused = gaps && slice.results().missing == Missing::error;
    if (gaps && !refused) sums.solve_for_gaps();
    const Destination<double> out{scores, whiten ? slice.maps().whitening : Affine<double>{}};
    const bool finite = copy({sums.scores()}, out);
    if (fitted && fitted->rows < part.rows()) {
        for (Index i = 0; i < part.rows() && (refused || !finite); ++i)
            if ((refused && sums.has_gap(i)) ||
                !copy({sums.scores().row_range(i, 1)}, out.row_range(i, 1)))
                excuse_row(*fitted, i, scores.row_range(i, 1));
        return;
    }

    Group& group = *part.census().place.group;
    if (maximum_over(&group, refused || !finite) == 0) return;
    require_usable(slice, part);
    group.from_leader(0); // so that no rank blames overflow before all have looked
    if (!finite) fail_output_overflow("scores", scores);
}

} // namespace prinax
