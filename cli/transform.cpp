#include <cmath>
#include <utility>

#include "base/failure.hpp"
#include "base/input_file.hpp"
#include "commands.hpp"
#include "output/csv.hpp"
#include "sources/source.hpp"

namespace cli {
namespace {

Model load(const std::string& path) {
    prinax_model* model = nullptr;
    check(prinax_model_load(path.c_str(), &model));
    return Model(model);
}

// The model says which columns to read, and what a gap is.
void read_for(const prinax_model* model, ReadSettings& read) {
    read.selection.model_columns = prinax_model_columns(model);
    for (Index j = 0; j < prinax_model_columns(model); ++j) {
        if (const char* const name = prinax_model_column_name(model, j))
            read.selection.model_names.emplace_back(name);
        read.gaps.masked.push_back(prinax_model_column_weights(model)[j] == 0);
    }
    read.gaps.allowed = prinax_model_missing(model) != PRINAX_MISSING_ERROR;
    if (const double fill = prinax_model_fill_value(model); !std::isnan(fill))
        read.gaps.fill_value = fill;
    read.gaps.cure = "To score such rows, fit the model with --missing drop or --missing impute";
}

// The columns of the output after the labels: scores, T-squared, Q, and then their limits.
class Scorer {
public:
    Scorer(const prinax_model* model, const TransformSettings& settings)
        : model_(model), settings_(settings),
          components_(settings.components > 0 ? settings.components
                                              : prinax_model_components(model)) {
        if (components_ > prinax_model_components(model))
            fail("-k is {}, but the model has {}", components_, prinax_model_components(model));
        for (Index c = 0; c < components_; ++c) names_.push_back(component_name(c));
        if (settings.t2) names_.emplace_back("T2");
        if (settings.q) names_.emplace_back("Q");
        if (settings.confidence && !diagnoses()) fail("--confidence needs --t2 or --q");
        if (settings.confidence && settings.t2)
            add_limit("T2_limit",
                      settings.fitted ? prinax_model_fitted_t2_limit : prinax_model_t2_limit);
        if (settings.confidence && settings.q)
            add_limit("Q_limit",
                      settings.fitted ? prinax_model_fitted_q_limit : prinax_model_q_limit);
    }

    const Names& names() const { return names_; }
    bool diagnoses() const { return settings_.t2 || settings_.q; }

    std::vector<double> score(const Batch& batch) const {
        const Index width = std::ssize(names_);
        std::vector<double> values(batch.rows * width);
        const auto part = [&](Index first, Index count) {
            prinax_view view;
            prinax_view_output(&view, values.data() + first, PRINAX_FLOAT64, batch.rows, count,
                               width, 1);
            return view;
        };
        const prinax_view x = batch.sparse.value_or(
            input_view(batch.values.data(), batch.rows, prinax_model_columns(model_)));
        const prinax_view scores = part(0, components_), t2 = part(components_, 1),
                          q = part(components_ + (settings_.t2 ? 1 : 0), 1);
        const int threads = settings_.read.threads;
        check(diagnoses() ? prinax_diagnose(model_, &x, &scores, settings_.t2 ? &t2 : nullptr,
                                            settings_.q ? &q : nullptr, components_, threads)
                          : prinax_transform(model_, &x, &scores, components_,
                                             PRINAX_WHITEN_AS_FITTED, threads));
        for (Index i = 1; i <= batch.rows; ++i)
            std::ranges::copy_backward(limits_, values.begin() + i * width);
        return values;
    }

private:
    void add_limit(const char* name, decltype(prinax_model_q_limit) limit) {
        names_.emplace_back(name);
        check(limit(model_, *settings_.confidence, components_, &limits_.emplace_back()));
    }

    const prinax_model* model_;
    const TransformSettings& settings_;
    Index components_;
    Names names_;
    std::vector<double> limits_;
};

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
    Outputs outputs({settings.model, settings.read.path});
    if (settings.scores.empty()) fail("--scores needs a path");
    Output& output = *outputs.add("the scores", settings.scores);
    const Model model = load(settings.model);
    const Scorer scorer(model.get(), settings);
    read_for(model.get(), settings.read);
    if (settings.impute) settings.read.gaps.allowed = true;

    blaming(shown_name(settings.read.path), [&] {
        const auto source = open_source(settings.read);
        const Columns& columns = source->columns();
        const Names names = settings.impute ? columns.names_of(columns.variables) : scorer.names();
        Names header = columns.names_of(columns.labels);
        header.insert(header.end(), names.begin(), names.end());
        source->visit(settings.impute || scorer.diagnoses(), [&](const Batch& batch) {
            const std::vector<double> values =
                settings.impute ? completed(model.get(), batch, settings.read.threads)
                                : scorer.score(batch);
            if (!header.empty()) write_csv_header(output, std::exchange(header, {}));
            write_csv_rows(output, batch.rows, batch.labels, values);
        });
    });
    outputs.commit();
}

} // namespace cli
