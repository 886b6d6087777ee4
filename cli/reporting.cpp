#include "reporting.hpp"

#include "base/failure.hpp"
#include "base/words.hpp"
#include "report/page.hpp"
#include "report/sheet.hpp"
#include "scoring.hpp"

namespace cli {
namespace {

constexpr Index usual_bars = 20, bars_past_k = 8, most_bars = 60;

// Q reads every element, stored or not, so a sparse matrix with more gets no plot of it unasked.
constexpr double most_sparse_elements = 1e9;

// The shares of the variance for the scree plot. Those past k take a second fit, which imputation
// rules out, since its fills depend on k.
std::vector<double> spectrum(Source& source, const Result& result, const FitOptions& options,
                             const FitSettings& settings) {
    const Index k = result.components();
    const std::span weights(prinax_model_column_weights(result.model), result.variables.size());
    const Index bars = std::min(
        {result.k_was_chosen ? k + bars_past_k : usual_bars,
         settings.read.max_rank > 0 ? std::min(most_bars, settings.read.max_rank) : most_bars,
         std::max(k, std::min<Index>(prinax_model_rows(result.model),
                                     std::ssize(weights) - std::ranges::count(weights, 0)))});
    const double* const own = prinax_model_ratios(result.model);
    if (bars <= k || settings.missing == PRINAX_MISSING_IMPUTE)
        return {own, own + std::min(bars, k)};
    const auto with_more = [&] {
        Options more = options.make(result.columns);
        check(prinax_options_set_components(more.get(), bars));
        return more;
    };
    const Model longer = source.fit(with_more, true);
    return {prinax_model_ratios(longer.get()), prinax_model_ratios(longer.get()) + bars};
}

std::vector<AxisPair> axes_to_plot(const Result& result, const FitSettings& settings) {
    for (const auto& [across, up] : settings.axes)
        if (const Index last = std::max(across, up) + 1; last > result.components())
            fail("--axes asks for component {}, but the fit keeps {}", last, result.components());
    if (!settings.axes.empty()) return settings.axes;
    switch (result.shown_components(3)) {
    case 1: return {{Cloud::row_number, 0}};
    case 2: return {{0, 1}};
    default: return {{0, 1}, {0, 2}};
    }
}

// Q needs some variance left out. If the fit leaves none, take the components that hold 90% of it.
Index components_for_outliers(const Result& result) {
    const Index rank = prinax_model_rank(result.model);
    if (result.k_was_chosen && rank == result.components() &&
        prinax_model_noise_variance(result.model) > 0)
        return rank;
    Index count = std::min<Index>(rank - 1, 1);
    while (count < rank - 1 && result.cumulative(count - 1) < 0.9) ++count;
    return count;
}

// Each row of `left` and then that of `right`.
std::vector<double> side_by_side(Index rows, std::span<const double> left,
                                 std::span<const double> right) {
    std::vector<double> both;
    both.reserve(left.size() + right.size());
    for (Index i = 0; i < rows; ++i)
        for (const auto part : {left, right}) {
            const Index width = std::ssize(part) / rows;
            both.insert(both.end(), part.begin() + i * width, part.begin() + (i + 1) * width);
        }
    return both;
}

} // namespace

void write_report(Output& output, Source& source, const Result& result, const FitOptions& options,
                  const FitSettings& settings) {
    // A figure that the fit cannot give is left out, unless it was asked for by name.
    const auto wants = [&](std::string_view figure, bool possible = true) {
        const bool named = std::ranges::count(settings.figures, figure) > 0;
        if (named && !possible) fail("--figures {} needs at least two components", figure);
        return named || (settings.figures.empty() && possible);
    };
    const std::vector<AxisPair> axes = axes_to_plot(result, settings);
    const bool planar = axes[0].first != Cloud::row_number;
    Index scored = 0;
    for (const auto& [across, up] : axes) scored = std::max({scored, across + 1, up + 1});

    std::optional<Monitor> monitor;
    const Index monitored = components_for_outliers(result);
    const bool too_large = source.is_sparse() && settings.figures.empty() &&
                           static_cast<double>(prinax_model_rows(result.model)) *
                                   static_cast<double>(result.variables.size()) >
                               most_sparse_elements;
    if (wants("outliers", monitored > 0 && !too_large))
        monitor.emplace(result.model, monitored, settings);

    Cloud cloud(result.columns, axes);
    if (monitor)
        cloud.watch({scored, scored + 1}, {monitor->alarms().t2.limit, monitor->alarms().q.limit});
    const Scorer scorer(result.model, scored, {}, settings.read.threads);
    source.visit(false, [&](Batch& batch) {
        mark_unfitted_rows(result.model, batch, true);
        const std::vector<double> scores = scorer.score(batch);
        cloud.add(batch, monitor ? side_by_side(batch.rows, scores, monitor->add(batch)) : scores);
    });
    cloud.finish();

    std::vector<Figure> figures;
    if (wants("scree"))
        figures.push_back(scree_figure(result, spectrum(source, result, options, settings)));
    if (wants("circle", planar)) figures.push_back(circle_figure(result, axes[0]));
    for (std::size_t panel = 0; panel < axes.size() && wants("scores"); ++panel)
        figures.push_back(scores_figure(result, cloud, cloud.panels()[panel]));
    if (wants("biplot", planar)) figures.push_back(biplot_figure(result, cloud, cloud.panels()[0]));
    if (monitor) figures.push_back(outlier_figure(cloud, monitor->alarms()));
    if (wants("loadings")) figures.push_back(loadings_figure(result, false));
    if (wants("loadings") && result.varimax) figures.push_back(loadings_figure(result, true));
    output.write(output.format() == FileFormat::svg ? report_sheet(figures)
                                                    : report_page(result, figures));
}

} // namespace cli
