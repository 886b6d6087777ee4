#include "pca/first_pass.hpp"

#include "kernels/integer_gram.hpp"

namespace prinax {
namespace {

// The Gram matrix and its reduction.
constexpr Index least_matrices = 2;

FirstPass one_pass(Source& source, const Options& options, Precision arithmetic) {
    require_room(least_matrices, source.columns());
    Moments moments = measure_moments(source, arithmetic);
    Standardisation standard = standardise(std::move(moments.columns), source.census(), options);
    recentre(moments.scatter, moments.unit, standard, standard.frame.scale, source.census().weight);
    double miss = 0;
    for (Index j = 0; j < source.columns(); ++j) {
        const double distance = standard.columns.offset[j] * standard.frame.scale[j];
        miss += distance * distance;
    }
    Matrix gram = with_scaled_columns({std::move(moments.scatter), {}}, standard.frame.scale.data(),
                                      source.columns())
                      .products;
    return {Problem{source, std::move(standard), Side::columns, options.center_on_mean},
            moments.arithmetic, std::move(gram), miss * source.census().weight};
}

bool fits_float32(const Standardisation& standard) {
    for (Index j = 0; j < standard.scales.size(); ++j)
        if (standard.live(j) &&
            !(moderate(standard.frame.scale[j]) && standard.deviations[j] < 0x1p80))
            return false;
    return true;
}

// Columns centred on their means, and not scaled, let narrow data stay integers.
Matrix framed_gram(Source& source, const Standardisation& standard, const Options& options,
                   Side side, Precision arithmetic) {
    const std::optional<View> x = source.dense();
    if (side == Side::columns)
        return with_scaled_columns(source.gram(standard.frame.map(), side, arithmetic),
                                   standard.frame.scale.data(), source.columns())
            .products;
    if (!x || source.roots() || !options.column_weights.empty() ||
        !has_integer_gram(x->transposed()) || !options.center_on_mean || options.unit_variance ||
        !options.scale.empty())
        return source.gram(standard.frame.map(), side, arithmetic).products;
    source.count_pass();
    Matrix gram = row_centred_integer_gram(x->transposed(), source.threads());
    for (Index j = 0; j < gram.columns(); ++j)
        for (Index i = 0; i <= j; ++i) gram(i, j) *= standard.unit * standard.unit;
    return gram;
}

// Describes the columns first, and then needs no correction.
FirstPass two_passes(Source& source, const Options& options, Side side, Precision arithmetic) {
    if (side == Side::rows) require_room(least_matrices, source.rows());
    Standardisation standard = standardise(source.describe(), source.census(), options);
    if (side == Side::columns) require_room(least_matrices, standard.live_columns);
    if (!fits_float32(standard)) arithmetic = Precision::float64;
    Matrix gram = framed_gram(source, standard, options, side, arithmetic);
    require_unchanged(gram);
    return {Problem{source, std::move(standard), side, options.center_on_mean}, arithmetic,
            std::move(gram), 0};
}

} // namespace

FirstPass first_pass(Source& source, const Options& options, Side side, Precision arithmetic) {
    return side == Side::columns && !source.describes_cheaply()
               ? one_pass(source, options, arithmetic)
               : two_passes(source, options, side, arithmetic);
}

} // namespace prinax
