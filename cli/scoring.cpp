#include "scoring.hpp"

#include <cmath>

#include "base/failure.hpp"
#include "base/input_file.hpp"
#include "output/format.hpp"

namespace cli {
namespace {

constexpr double usual_confidence = 0.99;

} // namespace

Model load_model(const std::string& path) {
    prinax_model* model = nullptr;
    if (names_gzip(path))
        blaming(path, [&] {
            InputFile file(path);
            const std::string_view bytes = file.whole();
            check(prinax_model_load_buffer(bytes.data(), std::ssize(bytes), &model));
        });
    else
        check(prinax_model_load(path.c_str(), &model));
    return Model(model);
}

Varimax rotate(const prinax_model* model, Index components, int threads) {
    const Index p = prinax_model_columns(model);
    Varimax varimax{std::vector<double>(components * components),
                    std::vector<double>(components * p), std::vector<double>(components)};
    const prinax_view rotation = output_view(varimax.rotation.data(), components, components),
                      patterns = output_view(varimax.patterns.data(), components, p);
    check(prinax_model_varimax(model, 1, &rotation, &patterns, varimax.variances.data(), components,
                               threads));
    return varimax;
}

Scorer::Scorer(const prinax_model* model, Index components, const ScoreSettings& settings,
               int threads, const Varimax* varimax)
    : model_(model), components_(components), settings_(settings), threads_(threads),
      varimax_(varimax) {
    for (Index c = 0; c < components; ++c)
        names_.push_back(varimax ? rotated_name(c) : component_name(c));
    if (settings.t2) names_.emplace_back("T2");
    if (settings.q) names_.emplace_back("Q");
    if (settings.confidence && settings.t2)
        add_limit("T2_limit",
                  settings.fitted ? prinax_model_fitted_t2_limit : prinax_model_t2_limit);
    if (settings.confidence && settings.q)
        add_limit("Q_limit", settings.fitted ? prinax_model_fitted_q_limit : prinax_model_q_limit);
}

void Scorer::add_limit(const char* name, decltype(prinax_model_q_limit) limit) {
    names_.emplace_back(name);
    check(limit(model_, *settings_.confidence, components_, &limits_.emplace_back()));
}

std::vector<double> Scorer::score(const Batch& batch) const {
    const Index width = std::ssize(names_);
    std::vector<double> values(batch.rows * width);
    const auto part = [&](Index first, Index count) {
        prinax_view view;
        prinax_view_output(&view, values.data() + first, PRINAX_FLOAT64, batch.rows, count, width,
                           1);
        return view;
    };
    const prinax_view x = batch.sparse.value_or(
        input_view(batch.values.data(), batch.rows, prinax_model_columns(model_)));
    const prinax_view scores = part(0, components_), t2 = part(components_, 1),
                      q = part(components_ + (settings_.t2 ? 1 : 0), 1);
    if (diagnoses())
        check(prinax_diagnose(model_, &x, varimax_ ? nullptr : &scores,
                              settings_.t2 ? &t2 : nullptr, settings_.q ? &q : nullptr, components_,
                              threads_));
    if (varimax_) {
        const prinax_view rotation =
            input_view(varimax_->rotation.data(), components_, components_);
        check(prinax_transform_rotated(model_, &x, &rotation, &scores, threads_));
    } else if (!diagnoses()) {
        check(
            prinax_transform(model_, &x, &scores, components_, PRINAX_WHITEN_AS_FITTED, threads_));
    }
    for (Index i = 1; i <= batch.rows; ++i)
        std::ranges::copy_backward(limits_, values.begin() + i * width);
    return values;
}

Monitor::Monitor(const prinax_model* model, Index components, const FitSettings& settings)
    : scorer_(model, components, {.t2 = true, .q = true}, settings.read.threads),
      alarms_{components, settings.score.confidence.value_or(usual_confidence)} {
    // With too few rows a statistic has no limit, and the rows are still worth a look.
    const auto limit_by = [&](decltype(prinax_model_q_limit) limit) {
        double value = 0;
        return limit(model, alarms_.confidence, components, &value) == PRINAX_OK ? value : NAN;
    };
    alarms_.t2.limit = limit_by(prinax_model_fitted_t2_limit);
    alarms_.q.limit = limit_by(prinax_model_fitted_q_limit);
}

std::vector<double> Monitor::add(const Batch& batch) {
    const std::vector<double> scored = scorer_.score(batch);
    std::vector<double> statistics;
    for (Index i = 0; i < batch.rows; ++i) {
        const double* const own = &scored[i * (alarms_.components + 2) + alarms_.components];
        statistics.insert(statistics.end(), own, own + 2);
        if (batch.weight(i) == 0) continue;
        alarms_.t2.rows += own[0] > alarms_.t2.limit;
        alarms_.q.rows += alarms_.q.limit > 0 && own[1] > alarms_.q.limit;
    }
    return statistics;
}

std::vector<Index> mark_unfitted_rows(const prinax_model* model, Batch& batch, bool blank) {
    std::vector<Index> rows;
    if (prinax_model_missing(model) == PRINAX_MISSING_IMPUTE || are_finite(batch.values))
        return rows;
    const Index p = prinax_model_columns(model);
    const double* const column_weights = prinax_model_column_weights(model);
    batch.weights.resize(batch.rows, 1);
    for (Index at = 0; at < std::ssize(batch.values); ++at)
        if (std::isnan(batch.values[at]) && column_weights[at % p] > 0) {
            if (blank) batch.values[at] = prinax_model_center(model)[at % p];
            if (rows.empty() || rows.back() != at / p) rows.push_back(at / p);
            batch.weights[at / p] = 0;
        }
    return rows;
}

} // namespace cli
