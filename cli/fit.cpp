#include <cmath>

#include "base/failure.hpp"
#include "base/input_file.hpp"
#include "commands.hpp"
#include "fit_options.hpp"
#include "output/summary.hpp"
#include "output/table_writer.hpp"
#include "reporting.hpp"
#include "scoring.hpp"
#include "scrutiny.hpp"

namespace cli {
namespace {

// A row that the fit dropped is scored with its gaps filled. Without a rule for gaps, only a row of
// weight 0 can have any, and its scores are NaN.
void write_scores(Output& output, Source& source, const Result& result,
                  const FitSettings& settings) {
    const Scorer scorer(result.model, result.components(), settings.score, settings.read.threads,
                        result.varimax ? &*result.varimax : nullptr);
    const Index width = std::ssize(scorer.names());
    TableWriter table(output, result.columns.names_of(result.columns.labels), scorer.names());
    source.visit(false, [&](Batch& batch) {
        const auto unscored = prinax_model_missing(result.model) == PRINAX_MISSING_ERROR
                                  ? mark_unfitted_rows(result.model, batch, true)
                                  : std::vector<Index>();
        std::vector<double> values = scorer.score(batch);
        for (const Index i : unscored) std::fill_n(&values[i * width], width, NAN);
        table.add(batch.rows, batch.labels, values);
    });
    table.finish();
}

// A row for each variable, and a column for each component.
void write_loadings(Output& output, const Result& result) {
    const Loadings loadings = result.loadings(result.varimax.has_value());
    Names names;
    for (Index c = 0; c < result.components(); ++c) names.push_back(loadings.name(c));
    TableWriter table(output, {"column"}, names);
    std::vector<double> row(names.size());
    for (std::size_t j = 0; j < result.variables.size(); ++j) {
        for (Index c = 0; c < result.components(); ++c) row[c] = loadings.of(c)[j];
        table.add(1, {&result.variables[j], 1}, row);
    }
    table.finish();
}

Alarms count_alarms(Source& source, const Result& result, const FitSettings& settings) {
    Monitor monitor(result.model, result.components(), settings);
    source.visit(false, [&](Batch& batch) {
        mark_unfitted_rows(result.model, batch, true);
        monitor.add(batch);
    });
    return monitor.alarms();
}

std::string saved_bytes(const Model& model) {
    std::string bytes(prinax_model_saved_size(model.get()), '\0');
    check(prinax_model_save_buffer(model.get(), bytes.data(), std::ssize(bytes)));
    return bytes;
}

} // namespace

void fit(FitSettings settings) {
    settings.read.gaps.allowed = settings.missing != PRINAX_MISSING_ERROR;
    settings.score.fitted = true;
    const bool diagnoses = settings.score.t2 || settings.score.q;
    if (settings.score.confidence && !diagnoses && settings.report.empty())
        fail("--confidence needs --t2, --q or --report");

    Names inputs = settings.read.paths;
    inputs.insert(inputs.end(),
                  {settings.center_file, settings.scale_file, settings.column_weights_file});
    Outputs outputs(inputs);
    const Names paths = {settings.scores, settings.loadings, settings.save, settings.report};
    const bool summarise = settings.json || std::ranges::count(paths, "-") == 0;
    Output* const summary = outputs.add("the summary", summarise ? "-" : "", Product::summary);
    Output* const scores = outputs.add("--scores", settings.scores, Product::table);
    Output* const loadings = outputs.add("--loadings", settings.loadings, Product::table);
    Output* const save = outputs.add("--save", settings.save, Product::model);
    Output* const report = outputs.add("--report", settings.report, Product::report);
    const FitOptions options(settings);

    blaming(shown_name(settings.read.paths), [&] {
        const auto source = open_source(settings.read);
        const Columns& columns = source->columns();
        const Model model =
            source->fit([&] { return options.make(columns); }, scores || report || diagnoses);
        Result result{settings.read.paths, columns, model.get(), source->notes()};
        result.k_was_chosen = !settings.components.empty();
        result.remarks = scrutinise(*source, result, settings);
        if (settings.score.varimax)
            result.varimax = rotate(model.get(), result.components(), settings.read.threads);
        if (diagnoses && (summary || report))
            result.alarms = count_alarms(*source, result, settings);

        if (report) write_report(*report, *source, result, options, settings);
        if (scores) write_scores(*scores, *source, result, settings);
        if (loadings) write_loadings(*loadings, result);
        if (save) save->write(saved_bytes(model));
        if (summary) summary->write(settings.json ? summary_json(result) : summary_text(result));
    });
    outputs.commit();
}

} // namespace cli
