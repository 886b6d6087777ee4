#include "pca/fit.hpp"

#include "kernels/copy.hpp"
#include "linalg/basis.hpp"
#include "linalg/lapack_check.hpp"
#include "pca/plan.hpp"
#include "pca/results.hpp"
#include "pca/spectrum.hpp"
#include "pca/tiny.hpp"
#include "pca/transform.hpp"

namespace prinax {
namespace {

// On the side of the columns, the vectors are the axes.
Decomposition from_right_vectors(Spectrum spectrum, const FirstPass& first) {
    return {with_empty_rows(std::move(spectrum.vectors), first.standard, spectrum.components),
            std::move(spectrum.values),
            {},
            spectrum.tail,
            spectrum.refined ? Route::svd : Route::covariance};
}

// On the side of the rows they are U, and one more pass gives the axes X'U / s.
Decomposition from_left_vectors(Spectrum spectrum, const FirstPass& first, Source& source) {
    // Below the resolution, X'u is all rounding error.
    Buffer<double>& values = spectrum.values;
    const Index count = std::ranges::count_if(
        values, [&](double value) { return value > resolution / 2 * values[0]; });
    values.truncate(count);
    spectrum.vectors.keep_columns(count);

    Matrix axes(source.columns(), spectrum.components);
    if (count > 0) {
        Frame divide{Buffer<double>(count, 0.0), Buffer<double>(count, 0.0), Buffer<double>(count)};
        for (Index j = 0; j < count; ++j) divide.scale[j] = 1 / values[j];
        source.multiply(first.standard.frame.map(), Side::rows, spectrum.vectors.view(),
                        {axes.view().column_range(0, count), divide.map()});
        // Dividing by a small value magnifies the error along the larger axes.
        if (first.arithmetic == Precision::float32 || values[count - 1] < values[0] / 16)
            orthonormalise(axes, count, source.threads());
    }
    return {std::move(axes), std::move(values), std::move(spectrum.vectors), spectrum.tail,
            spectrum.refined ? Route::svd : Route::gram};
}

// The scores are U S, which needs no pass over the data.
void scores_from_left_vectors(const Model& model, Matrix left, const MutableView& scores) {
    const Results& results = model.results();
    const Affine<double> whitening = model.maps().whitening;
    Matrix all(scores.rows, scores.columns, 0.0);
    for (Index j = 0; j < left.columns(); ++j) {
        const double factor =
            results.singular_values[j] * (results.whiten ? whitening.scale[j] : 1);
        for (Index i = 0; i < all.rows(); ++i) all(i, j) = left(i, j) * factor;
    }
    if (!copy({all.view()}, {scores})) fail_output_overflow("scores", scores);
}

std::optional<Model> try_fit(Source& source, const Options& options,
                             const std::optional<MutableView>& scores, Side side,
                             Precision arithmetic, SvdDriver driver) {
    FirstPass first = first_pass(source, options, side, arithmetic);
    std::optional<Spectrum> spectrum = find_spectrum(source, first, options, driver);
    if (!spectrum) return {};
    Decomposition found = side == Side::columns
                              ? from_right_vectors(std::move(*spectrum), first)
                              : from_left_vectors(std::move(*spectrum), first, source);
    std::optional<Model> model(std::in_place,
                               make_results(found, std::move(first.standard), source, options));
    if (scores) {
        const MutableView kept = scores->column_range(0, model->results().components());
        if (found.route == Route::gram)
            scores_from_left_vectors(*model, std::move(found.left), kept);
        else
            transform(*model, source, kept, options.whiten);
    }
    return model;
}

} // namespace

Model fit(Source& source, const Options& options, const std::optional<MutableView>& scores) {
    require_usable_lapack();
    if (std::optional<Results> results = fit_tiny(source, options)) {
        Model model(std::move(*results));
        if (scores)
            transform(model, source, scores->column_range(0, model.results().components()),
                      options.whiten);
        return model;
    }
    const Side side = choose_side(source, options.solver);
    Precision arithmetic = choose_arithmetic(source, options, side);
    SvdDriver driver = SvdDriver::dgesdd;
    for (;; arithmetic = Precision::float64) {
        try {
            if (std::optional<Model> model =
                    try_fit(source, options, scores, side, arithmetic, driver))
                return std::move(*model);
        } catch (const DgesddFailed&) {
            driver = SvdDriver::dgesvd;
        }
    }
}

} // namespace prinax
