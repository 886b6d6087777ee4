#include "pca/fit.hpp"

#include "kernels/copy.hpp"
#include "linalg/basis.hpp"
#include "linalg/lapack_check.hpp"
#include "model/slice_transform.hpp"
#include "model/transform.hpp"
#include "pca/cost.hpp"
#include "pca/krylov.hpp"
#include "pca/leader.hpp"
#include "pca/plan.hpp"
#include "pca/results.hpp"
#include "pca/rule.hpp"
#include "pca/selection.hpp"
#include "pca/tiny.hpp"
#include "source/split_source.hpp"

namespace prinax {
namespace {

struct Fitted {
    Results results;
    Matrix left; // the left singular vectors, if the route gives them accurately enough for scores
};

// Below the resolution a vector is all rounding error. Leaving those to complete_basis gives the
// same null axes on every route.
void drop_unresolved(Spectrum& spectrum, Side side) {
    const double floor =
        side == Side::rows ? resolution / 2 : resolution / 4; // X'u / s is the noisier
    Buffer<double>& values = spectrum.values;
    const Index count =
        std::ranges::count_if(values, [&](double value) { return value > floor * values[0]; });
    if (side == Side::columns && values.size() - count < 2) return; // a lone null axis is unique
    values.truncate(count);
    spectrum.vectors.keep_columns(count);
}

// On the side of the rows the vectors are U, and one more pass gives the axes X'U / s.
Matrix axes_from_left_vectors(Spectrum& spectrum, const Problem& problem) {
    Buffer<double>& values = spectrum.values;
    const Index count = values.size();
    Source& source = problem.source;
    Matrix axes(source.columns(), spectrum.components);
    if (count == 0) return axes;
    Frame divide{Buffer<double>(count, 0.0), Buffer<double>(count, 0.0), Buffer<double>(count)};
    for (Index j = 0; j < count; ++j) divide.scale[j] = 1 / values[j];
    require_unchanged(source.multiply(problem.standard.frame.map(), nullptr, Side::rows,
                                      spectrum.vectors.view(),
                                      {axes.view().column_range(0, count), divide.map()}));
    // Dividing by a small value magnifies the error along the larger axes.
    if (is_short_float(source.type()) || spectrum.route == Route::krylov ||
        values[count - 1] < values[0] / 16) {
        // An axis that depends on the larger ones is rounding error, and so are those after it.
        values.truncate(orthonormalise(axes, count, source.threads(),
                                       source.census().place.over(Split::columns)));
        spectrum.vectors.keep_columns(values.size());
    }
    return axes;
}

Fitted finish(Spectrum spectrum, Problem problem, const Options& options) {
    if (options.rule) apply_rule(spectrum, problem, options);
    drop_unresolved(spectrum, problem.side);
    const Source& source = problem.source;
    const bool left_gives_scores = spectrum.route == Route::gram && !options.row_weights;
    Matrix axes = problem.side == Side::columns
                      ? with_empty_rows(std::exchange(spectrum.vectors, {}), problem.standard,
                                        spectrum.components)
                      : axes_from_left_vectors(spectrum, problem);
    Decomposition found{std::move(axes), std::move(spectrum.values),
                        left_gives_scores ? std::move(spectrum.vectors) : Matrix(), spectrum.tail,
                        spectrum.route};
    Results results =
        make_results(found, std::move(problem.standard), source.census(), source.passes(), options);
    return {std::move(results), std::move(found.left)};
}

Fitted run_routes(Source& source, const Options& options) {
    double budget = krylov_allowance(source, options);
    if (Group* const group = source.census().place.group) budget = group->from_leader(budget);
    if (budget > 0) {
        Problem problem{source, standardise(source.describe(), source.census(), options),
                        choose_krylov_side(source), options.center_on_mean};
        if (std::optional<Spectrum> spectrum =
                led(problem, [&] { return krylov_spectrum(problem, options, budget); }))
            return finish(std::move(*spectrum), std::move(problem), options);
    }
    const Side side = choose_side(source, options.route);
    for (Precision arithmetic = choose_arithmetic(source, options, side);;
         arithmetic = Precision::float64) {
        FirstPass first = first_pass(source, options, side, arithmetic);
        if (std::optional<Spectrum> spectrum =
                led(first.problem, [&] { return find_spectrum(first, options); }))
            return finish(std::move(*spectrum), std::move(first.problem), options);
    }
}

Fitted find_components(Source& source, const Options& options) {
    if (std::optional<Results> results = fit_tiny(source, options))
        return {std::move(*results), {}};
    return run_routes(source, options);
}

// The scores are U S, which needs no pass over the data.
void scores_from_left_vectors(const Model& model, const Matrix& left, const MutableView& scores) {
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

} // namespace

Results find_results(Source& source, const Options& options) {
    return find_components(source, options).results;
}

Model fit(Source& part, const Options& given, const std::optional<MutableView>& scores,
          Imputer impute) {
    require_usable_lapack();
    active_kernel_set(); // a bad PRINAX_ISA is an error even on a route that needs no kernel
    const Progress progress(given.progress);
    const Selection selection(part, given);
    const Options& options = selection.options();
    std::optional<SplitSource> split;
    Source& source = part.census().place.group ? split.emplace(part) : part;
    require_enough(source.census(), options);
    require_components(source.census(), options);

    Fitted fitted = selection.gaps() > 0
                        ? Fitted{impute(dynamic_cast<BlockSource&>(part), options), {}}
                        : find_components(source, options);
    Model model(std::move(fitted.results));
    const Results& results = model.results();
    // Slices find their scores together, if any of them wants them.
    const bool together = results.slice && fitted.left.rows() == 0 &&
                          maximum_over(&split->group(), scores.has_value()) > 0;
    if (!scores && !together) return model;

    Matrix unwanted(scores ? 0 : source.rows(), results.components());
    const MutableView kept =
        scores ? scores->column_range(0, results.components()) : unwanted.view();
    part.weigh(nullptr, results.column_weights.span());
    if (fitted.left.rows() > 0)
        scores_from_left_vectors(model, fitted.left, kept);
    else
        (together ? transform_slice : transform)(model, part, kept, options.whiten,
                                                 options.row_weights);
    return model;
}

} // namespace prinax
