#include <cmath>

#include "base/failure.hpp"
#include "base/input_file.hpp"
#include "commands.hpp"
#include "fit_options.hpp"
#include "output/csv.hpp"
#include "output/summary.hpp"
#include "report/page.hpp"
#include "sources/source.hpp"

namespace cli {
namespace {

// The scores of a batch, with NaN for a row of weight 0 that has a gap and no rule for it.
std::vector<double> score(const Result& result, Batch& batch, Index components) {
    const Index p = std::ssize(result.variables);
    const double* const column_weights = prinax_model_column_weights(result.model);
    const bool fills_gaps = prinax_model_missing(result.model) != PRINAX_MISSING_ERROR;
    std::vector<Index> left_out;
    for (Index at = 0; !fills_gaps && at < std::ssize(batch.values); ++at)
        if (std::isnan(batch.values[at]) && column_weights[at % p] > 0) {
            batch.values[at] = prinax_model_center(result.model)[at % p];
            left_out.push_back(at / p);
        }

    std::vector<double> scores(batch.rows * components);
    const prinax_view x = batch.sparse.value_or(input_view(batch.values.data(), batch.rows, p));
    const prinax_view out = output_view(scores.data(), batch.rows, components);
    check(prinax_transform(result.model, &x, &out, components, PRINAX_WHITEN_AS_FITTED,
                           result.settings.read.threads));
    for (const Index i : left_out) std::fill_n(&scores[i * components], components, NAN);
    return scores;
}

void write_scores_and_report(Source& source, const Result& result, Output* table, Output* report) {
    const Index plotted = result.shown_components(Cloud::most_components);
    const Index components = table ? result.components() : plotted;
    Names header = result.columns.names_of(result.columns.labels);
    for (Index c = 0; c < components; ++c) header.push_back(component_name(c));
    if (table) write_csv_header(*table, header);

    Cloud cloud(result.columns, plotted);
    source.visit(false, [&](Batch& batch) {
        const std::vector<double> scores = score(result, batch, components);
        if (table) write_csv_rows(*table, batch.rows, batch.labels, scores);
        if (report) cloud.add(batch, scores);
    });
    if (!report) return;
    cloud.finish();
    report->write(report_page(result, cloud));
}

std::string saved_bytes(const Model& model) {
    std::string bytes(prinax_model_saved_size(model.get()), '\0');
    check(prinax_model_save_buffer(model.get(), bytes.data(), std::ssize(bytes)));
    return bytes;
}

} // namespace

void fit(FitSettings settings) {
    settings.read.gaps.allowed = settings.missing != PRINAX_MISSING_ERROR;
    Outputs outputs({settings.read.path, settings.center_file, settings.scale_file,
                     settings.column_weights_file});
    const Names paths = {settings.scores, settings.loadings, settings.save, settings.report};
    const bool summarise = settings.json || std::ranges::count(paths, "-") == 0;
    Output* const summary = outputs.add("the summary", summarise ? "-" : "");
    Output* const scores = outputs.add("--scores", settings.scores);
    Output* const loadings = outputs.add("--loadings", settings.loadings);
    Output* const save = outputs.add("--save", settings.save);
    Output* const report = outputs.add("--report", settings.report);
    const FitOptions options(settings);

    blaming(shown_name(settings.read.path), [&] {
        const auto source = open_source(settings.read);
        const Columns& columns = source->columns();
        const Model model = source->fit([&] { return options.make(columns); }, scores || report);
        const Result result{settings, columns, model.get(), source->notes(),
                            columns.names_of(columns.variables)};
        if (scores || report) write_scores_and_report(*source, result, scores, report);
        if (loadings) write_loadings(*loadings, model, result.variables);
        if (save) save->write(saved_bytes(model));
        if (summary) summary->write(settings.json ? summary_json(result) : summary_text(result));
    });
    outputs.commit();
}

} // namespace cli
