#include "stream/factor_source.hpp"

#include "linalg/basis.hpp"
#include "source/live_columns.hpp"

namespace prinax {

FactorSource::FactorSource(const Factor& factor, Index rows, double squared_weights, Type type,
                           int threads, std::span<const double> column_weights)
    : Source(factor.rows.rows() + 1, factor.columns.size(),
             {.rows = rows,
              .weight = factor.weight,
              .columns = factor.columns.size() - std::ranges::count(column_weights, 0.0),
              .type = type,
              .place = {factor.rows.rows() + 1, factor.columns.size()},
              .squared_weights = squared_weights},
             threads, column_weights),
      factor_(factor) {}

Costs FactorSource::costs() const {
    const auto p = static_cast<double>(columns());
    const double elements = static_cast<double>(rows()) * p;
    return {.from_columns = {.gram = gram_cost(elements, p),
                             .round_trip = packed_round_trip_cost * elements},
            .from_rows = {},
            .describe_first = true};
}

// The map that takes the factor's rows into the frame.
Frame FactorSource::rescaling(const Affine<double>& frame) const {
    const Index p = columns();
    Frame result{Buffer<double>(p, 0.0), Buffer<double>(p, 0.0), Buffer<double>(p)};
    for (Index j = 0; j < p; ++j)
        result.scale[j] = factor_.columns.spread[j] > 0 ? frame.scale[j] / factor_.unit[j] : 0;
    return result;
}

Matrix FactorSource::mean_in(const Affine<double>& frame) const {
    Matrix mean(1, columns());
    for (Index j = 0; j < columns(); ++j)
        mean(0, j) =
            times(factor_.columns.distance(j, frame.origin[j], frame.offset[j]), frame.scale[j]);
    return mean;
}

// The products and the sums must come from the same rounded mean, or centring would not cancel it.
void FactorSource::add_mean(Gram& gram, const Matrix& mean) const {
    for (Index j = 0; j < mean.columns(); ++j) {
        gram.sums[j] = factor_.weight * mean(0, j);
        for (Index i = 0; i <= j; ++i) gram.products(i, j) += mean(0, i) * gram.sums[j];
        gram.underflowed |= gram.products(j, j) == 0 && mean(0, j) != 0;
    }
}

Gram FactorSource::gram(const Affine<double>& frame, Side, Summing) {
    count_pass();
    Gram result = prinax::gram<double>({factor_.rows.view(), rescaling(frame).map()}, threads());
    add_mean(result, mean_in(frame));
    return LiveColumns(frame.scale, columns()).drop(std::move(result));
}

Projection FactorSource::project(const Affine<double>& frame, Side, const Matrix& v,
                                 Products wanted) {
    const bool with_cross = wanted != Products::gram;
    count_pass();
    Projection result = prinax::project<double>({factor_.rows.view(), rescaling(frame).map()},
                                                v.view(), with_cross, threads());
    const Matrix mean = mean_in(frame);
    add_mean(result.gram, product(mean.view(), v.view(), 1));
    for (Index j = 0; j < result.cross.columns(); ++j)
        for (Index i = 0; i < columns(); ++i)
            result.cross(i, j) += mean(0, i) * result.gram.sums[j];
    return result;
}

} // namespace prinax
