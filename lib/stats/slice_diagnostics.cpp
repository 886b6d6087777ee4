#include "stats/slice_diagnostics.hpp"

#include "kernels/copy.hpp"
#include "kernels/multiply.hpp"
#include "model/model_rows.hpp"
#include "model/slice_transform.hpp"
#include "model/transform.hpp"
#include "source/dense_source.hpp"
#include "source/gaps.hpp"

namespace prinax {
namespace {

// The residuals of this many columns are formed at a time.
constexpr Index columns_at_once = 1024;

// Adds to each row's Q what these columns leave off the axes.
void add_residuals(const Model& slice, const View& x, const View& scores, double* q, int threads) {
    const Maps<double> maps = slice.maps();
    const Index width = std::min(x.columns, columns_at_once);
    Matrix opposite(scores.rows, scores.columns);
    for (Index j = 0; j < scores.columns; ++j)
        for (Index i = 0; i < scores.rows; ++i) opposite(i, j) = -scores(i, j);
    all_chunks(
        x.rows, rows_per_chunk(x.rows, width, threads), threads, [&](Index first, Index count) {
            Matrix residuals(count, width);
            for (Index j = 0; j < x.columns; j += width) {
                const Index columns = std::min(width, x.columns - j);
                const MutableView some = residuals.view().column_range(0, columns);
                copy(Operand<double>{x, maps.to_model}
                         .row_range(first, count)
                         .column_range(j, columns),
                     {some});
                multiply<double>(
                    {opposite.view().row_range(first, count)},
                    maps.axes.row_range(j, columns).column_range(0, scores.columns).transposed(),
                    {.view = some, .add = true}, 1);
                for (Index c = 0; c < columns; ++c)
                    for (Index i = 0; i < count; ++i)
                        q[first + i] += residuals(i, c) * residuals(i, c);
            }
            return true;
        });
}

void write(const char* name, const Matrix& values, const Destination<double>& out) {
    if (out.view.columns > 0 && !copy({values.view()}, out)) fail_output_overflow(name, out.view);
}

} // namespace

void project_slice(const Model& slice, Data& part, const MutableView& projection,
                   Index components) {
    Matrix scores(part.rows(), components);
    transform_slice(slice, part, scores.view(), false);
    DenseSource source(scores.view(), part.threads());
    if (part.columns() > 0) inverse_transform(slice, source, projection, false);
}

void diagnose_slice(const Model& slice, Data& part, Index components, const Diagnosis& out) {
    const Weighted masked(part, slice.mask());
    if (BlockSource* const blocks = masked->blocks();
        blocks && heeds_gaps(slice) && part.columns() > 0)
        require_no_gap(*blocks, GapTest(slice.results().fill_value, part.type()));
    Matrix scores(part.rows(), components), t2(part.rows(), 1, 0.0), q(part.rows(), 1, 0.0);
    transform_slice(slice, part, scores.view(), false);
    const Affine<double> whitening = slice.maps().whitening;
    for (Index j = 0; j < components; ++j)
        for (Index i = 0; i < part.rows(); ++i)
            t2(i, 0) += std::pow(scores(i, j) * whitening.scale[j], 2);

    Group* const group = part.census().place.group;
    const bool complete = place_in(group, slice.unmasked_columns()).all == components;
    if (maximum_over(group, out.q.columns > 0) > 0 && !complete) {
        part.for_each_block(Side::columns, [&](const View& x, Range rows) {
            add_residuals(slice, x, scores.view().row_range(rows.first, rows.count),
                          q.data() + rows.first, part.threads());
        });
        group->sum({q.data(), q.span().size()});
    }
    write("scores", scores, {out.scores, slice.results().whiten ? whitening : Affine<double>{}});
    write("t2", t2, {out.t2});
    write("q", q, {out.q});
}

} // namespace prinax
