// Applies a model to batches of rows.
#pragma once

#include "base/batch.hpp"
#include "output/result.hpp"

namespace cli {

Model load_model(const std::string& path);

Varimax rotate(const prinax_model* model, Index components, int threads);

// The columns that follow the labels: scores, T-squared, Q, and then their limits.
class Scorer {
public:
    // With `varimax`, which must outlast this object, the scores are the rotated ones.
    Scorer(const prinax_model* model, Index components, const ScoreSettings& settings, int threads,
           const Varimax* varimax = nullptr);

    const Names& names() const { return names_; }

    std::vector<double> score(const Batch& batch) const;

private:
    bool diagnoses() const { return settings_.t2 || settings_.q; }
    void add_limit(const char* name, decltype(prinax_model_q_limit) limit);

    const prinax_model* model_;
    Index components_;
    ScoreSettings settings_;
    int threads_;
    const Varimax* varimax_;
    Names names_;
    std::vector<double> limits_;
};

// Counts the fitted rows that are over the limits of T-squared and Q.
class Monitor {
public:
    Monitor(const prinax_model* model, Index components, const FitSettings& settings);

    std::vector<double> add(const Batch& batch); // returns each row's T-squared and Q

    const Alarms& alarms() const { return alarms_; }

private:
    Scorer scorer_;
    Alarms alarms_;
};

// In a batch of the fitted table, gives weight 0 to the rows that the fit left out for their gaps.
// With `blank`, their gaps get the centre, which any model can score. Returns these rows.
std::vector<Index> mark_unfitted_rows(const prinax_model* model, Batch& batch, bool blank);

} // namespace cli
