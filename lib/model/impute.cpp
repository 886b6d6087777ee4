#include "model/impute.hpp"

#include "kernels/copy.hpp"
#include "model/gaps_scoring.hpp"
#include "model/model_rows.hpp"

namespace prinax {
namespace {

bool complete_rows(const Model& model, const View& x, const MutableView& completed, int threads) {
    const Results& results = model.results();
    const Maps<double> maps = model.maps();
    const Shrinkage shrinkage = Shrinkage::of(model);
    const GapTest is_gap(results.fill_value, x.type);
    const Index p = x.columns;
    const double largest = completed.type == Type::float32 ? std::numeric_limits<float>::max()
                                                           : std::numeric_limits<double>::max();

    // Returns whether the row's unmasked values all fit the output.
    const auto fill = [&](GapScorer& scorer, double* row, double* z) {
        const std::span<const Index> gaps = scorer.read(row, z);
        if (!gaps.empty()) scorer.complete(z);
        for (const Index j : gaps)
            row[j] =
                (z[j] * maps.to_data.scale[j] + maps.to_data.offset[j]) + maps.to_data.origin[j];
        for (Index j = 0; j < p; ++j)
            if (!(std::abs(row[j]) <= largest) && results.column_weights[j] > 0) return false;
        return true;
    };
    const Index chunk = rows_per_chunk(x.rows, p + results.components() * results.components(), 1);
    return all_chunks(x.rows, chunk, threads, [&](Index first, Index count) {
        Progress::poll();
        GapScorer scorer(maps.axes, shrinkage, maps.to_model, is_gap);
        Matrix rows(p, count), z(p, 1);
        copy({x.row_range(first, count).transposed()}, {rows.view()});
        for (Index i = 0; i < count; ++i)
            if (!fill(scorer, rows.column(i), z.data())) return false;
        copy({rows.view()}, {completed.row_range(first, count).transposed()});
        return true;
    });
}

} // namespace

void impute(const Model& model, Data& x, const MutableView& completed) {
    const auto write = [&](const View& block, Range rows) {
        return complete_rows(model, block, completed.row_range(rows.first, rows.count),
                             x.threads());
    };
    write_by_blocks(model, x, "completed", completed, write, /*fills_gaps=*/true);
}

} // namespace prinax
