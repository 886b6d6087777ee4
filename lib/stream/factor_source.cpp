#include "stream/factor_source.hpp"

#include "linalg/basis.hpp"

namespace prinax {

FactorSource::FactorSource(const Factor& factor, Index rows, Type type, int threads)
    : Source(factor.rows.rows() + 1, factor.columns.size(), type, threads), factor_(factor) {
    Census whole = census();
    whole.rows = rows;
    whole.weight = factor.weight;
    set_census(whole);
}

// A'A is F'F plus w d'd, where the row d is the mean in the frame. Returns d.
template <class Pass>
Matrix FactorSource::feed(std::optional<Pass>& pass, const Affine<double>& frame,
                          const auto&... arguments) {
    count_pass();
    const Index p = columns();
    Frame rescale{Buffer<double>(p, 0.0), Buffer<double>(p, 0.0), Buffer<double>(p)};
    Matrix mean(1, p), last(1, p);
    for (Index j = 0; j < p; ++j) {
        rescale.scale[j] = factor_.columns.spread[j] > 0 ? frame.scale[j] / factor_.unit[j] : 0;
        mean(0, j) =
            times(factor_.columns.distance(j, frame.origin[j], frame.offset[j]), frame.scale[j]);
        last(0, j) = mean(0, j) * std::sqrt(factor_.weight);
    }
    const Operand<double> rows{factor_.rows.view(), rescale.map()};
    pass.emplace(rows, arguments..., threads());
    pass->add(rows);
    pass->add({last.view()});
    return mean;
}

Gram FactorSource::gram(const Affine<double>& frame, Side, Precision) {
    std::optional<GramPass<double>> pass;
    const Matrix mean = feed(pass, frame);
    Gram result = pass->finish();
    for (Index j = 0; j < columns(); ++j) result.sums[j] = factor_.weight * mean(0, j);
    return result;
}

Projection FactorSource::project(const Affine<double>& frame, Side, const Matrix& v,
                                 bool with_cross) {
    std::optional<ProjectionPass> pass;
    const Matrix mean = product(feed(pass, frame, v, with_cross, Masked::yes).view(), v.view(), 1);
    Projection result = pass->finish();
    for (Index j = 0; j < v.columns(); ++j) result.gram.sums[j] = factor_.weight * mean(0, j);
    return result;
}

bool FactorSource::multiply(const Affine<double>&, const double*, Side, const View&,
                            const Destination<double>&) {
    fail(Fault::internal, "a stream has no rows to multiply");
}

void FactorSource::for_each_block(Side, BlockVisitor) {
    fail(Fault::internal, "a stream has no rows to read");
}

} // namespace prinax
