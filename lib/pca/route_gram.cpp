#include "pca/route_gram.hpp"

#include "pca/wide_axes.hpp"

namespace prinax {
namespace {

// X X' is a sum over columns, so one pass can find each column's mean and scale just before adding
// its term. Empty if the centre is not the mean, or if the source cannot do both at once.
std::optional<RowProducts> describe_with_gram(Source& source, const Options& options,
                                              Summing summing) {
    if (!options.center_on_mean) return {};
    const auto scaled = [&](const Columns& columns, Index j) {
        return centred_column_factor(columns, j, source.census(), options);
    };
    const ColumnFactor factor = scaled;
    const bool unscaled = options.scaling() == Adjustment::none && options.column_weights.empty();
    return source.describe_with_gram(unscaled ? nullptr : &factor, summing);
}

// That pass cannot know Standardisation::unit, the power of two that brings the largest column near
// 1. Returns whether its products have neither overflowed nor underflowed without it.
bool in_range(const Matrix& gram, double unit, Precision arithmetic) {
    for (Index j = 0; j < gram.columns(); ++j)
        if (!std::isfinite(gram(j, j))) return false;
    return arithmetic == Precision::float32 ? unit > 0x1p-20 && unit < 0x1p20
                                            : unit > 0x1p-200 && unit < 0x1p200;
}

} // namespace

GramProblem gram_problem(Source& source, const Options& options, Summing summing) {
    require_room(matrices_for_gram, source.rows());
    std::optional<RowProducts> sums = describe_with_gram(source, options, summing);
    Standardisation standard = standardise(sums ? std::move(sums->columns) : source.describe(),
                                           source.census(), options, source.threads());
    // If the columns are split over several processes, all must choose the same arithmetic.
    Group* const slices = source.census().place.group;
    if (summing != Summing::float64 && maximum_over(slices, !standard.fits_float32) > 0) {
        summing = Summing::float64;
        sums.reset();
    }

    const Precision arithmetic = precision_of(summing);
    Gram gram;
    if (sums && in_range(sums->gram, standard.unit, arithmetic)) {
        Matrix& products = gram.products = std::move(sums->gram);
        update_triangle(products.columns(), source.threads(), [&](Index j) {
            const double factor = standard.unit * standard.unit;
            for (Index i = 0; i <= j; ++i) products(i, j) *= factor;
        });
    } else {
        sums.reset();
        gram = source.gram(standard.frame.map(), Side::rows, summing);
        require_unchanged(gram.products);
    }
    return {Problem{source, std::move(standard), Side::rows, options.center_on_mean}, arithmetic,
            std::move(gram.products), gram.cancelled};
}

Matrix axes_from_left_vectors(Spectrum& spectrum, const Problem& problem) {
    const Index count = spectrum.values.size();
    Matrix axes(problem.source.columns(), spectrum.components);
    if (count == 0) return axes;

    touch_pages({axes.data(), axes.column(axes.columns())}, problem.source.threads());
    Buffer<double> zeros(count, 0.0), inverses(count);
    for (Index j = 0; j < count; ++j) inverses[j] = 1 / spectrum.values[j];
    // Each column of X'U is multiplied by 1 / s as it is written, with no shift.
    const Destination<double> divided{axes.view().column_range(0, count),
                                      {zeros.data(), zeros.data(), inverses.data()}};
    const Precision arithmetic =
        problem.standard.fits_float32 ? spectrum.arithmetic : Precision::float64;
    require_unchanged(problem.source.multiply(problem.standard.frame.map(), nullptr, Side::rows,
                                              spectrum.vectors.view(), divided, arithmetic));
    spectrum.keep(restore_orthogonality(axes, spectrum, problem.source));
    return axes;
}

} // namespace prinax
