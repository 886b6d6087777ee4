#include <cmath>

#include "base/failure.hpp"
#include "base/input_file.hpp"
#include "commands.hpp"
#include "output/table_writer.hpp"
#include "scoring.hpp"
#include "sources/source.hpp"

namespace cli {
namespace {

// The model says which columns to read, and what a gap is.
void read_for(const prinax_model* model, ReadSettings& read) {
    read.selection.model_columns = prinax_model_columns(model);
    read.selection.model_names = column_names(model);
    for (Index j = 0; j < prinax_model_columns(model); ++j)
        read.gaps.masked.push_back(prinax_model_column_weights(model)[j] == 0);
    read.gaps.allowed = prinax_model_missing(model) != PRINAX_MISSING_ERROR;
    if (const double fill = prinax_model_fill_value(model); !std::isnan(fill))
        read.gaps.fill_value = fill;
    read.gaps.cure = "To score such rows, fit the model with --missing drop or --missing impute";
}

std::vector<double> completed(const prinax_model* model, const Batch& batch, int threads) {
    const Index p = prinax_model_columns(model);
    std::vector<double> values(batch.rows * p);
    const prinax_view x = input_view(batch.values.data(), batch.rows, p),
                      out = output_view(values.data(), batch.rows, p);
    check(prinax_impute(model, &x, &out, threads));
    return values;
}

} // namespace

void transform(TransformSettings settings) {
    Names inputs = settings.read.paths;
    inputs.push_back(settings.model);
    Outputs outputs(inputs);
    if (settings.scores.empty()) fail("--scores needs a path");
    if (settings.score.confidence && !settings.score.t2 && !settings.score.q)
        fail("--confidence needs --t2 or --q");
    Output& output = *outputs.add("the scores", settings.scores, Product::table);
    const Model model = load_model(settings.model);
    const Index k = prinax_model_components(model.get());
    const Index components = settings.components > 0 ? settings.components : k;
    if (components > k) fail("-k is {}, but the model has {}", components, k);
    const int threads = settings.read.threads;
    const Varimax varimax =
        settings.score.varimax ? rotate(model.get(), components, threads) : Varimax();
    const Scorer scorer(model.get(), components, settings.score, threads,
                        settings.score.varimax ? &varimax : nullptr);
    read_for(model.get(), settings.read);
    if (settings.impute) settings.read.gaps.allowed = true;

    blaming(shown_name(settings.read.paths), [&] {
        const auto source = open_source(settings.read);
        const Columns& columns = source->columns();
        const Names names = settings.impute ? columns.names_of(columns.variables) : scorer.names();
        TableWriter table(output, columns.names_of(columns.labels), names);
        source->visit(settings.impute, [&](const Batch& batch) {
            table.add(batch.rows, batch.labels,
                      settings.impute ? completed(model.get(), batch, threads)
                                      : scorer.score(batch));
        });
        table.finish();
    });
    outputs.commit();
}

} // namespace cli
