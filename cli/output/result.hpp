// A finished fit, with what the summary, the JSON and the report all say about it.
#pragma once

#include <cmath>
#include <span>

#include "base/columns.hpp"
#include "base/library.hpp"

namespace cli {

struct Varimax {
    std::vector<double> rotation, patterns, variances; // c x c, c x p and c
};

// The fitted rows that are over the limits of T-squared and Q.
struct Alarms {
    struct Statistic {
        double limit = NAN; // NaN if the rows are too few
        Index rows = 0;
    };

    Index components = 0;
    double confidence = 0;
    Statistic t2 = {}, q = {};
};

// The axes, or the patterns that varimax makes of them.
struct Loadings {
    const double* values;
    std::size_t variables;
    bool rotated;

    std::span<const double> of(Index component) const {
        return {values + component * variables, variables};
    }
    std::string name(Index component) const {
        return rotated ? rotated_name(component) : component_name(component);
    }

    // The variables with the largest loadings on a component, largest first.
    std::vector<std::size_t> leading(Index component, std::size_t count) const;
};

struct Result {
    Names paths;
    const Columns& columns;
    const prinax_model* model;
    Names notes; // how the files were read
    Names variables = columns.names_of(columns.variables);
    bool k_was_chosen = false;
    Names remarks = {}; // on what may mislead
    std::optional<Varimax> varimax = {};
    std::optional<Alarms> alarms = {};

    Index components() const { return prinax_model_components(model); }
    double deviation(Index component) const;
    double ratio(Index component) const { return prinax_model_ratios(model)[component]; }
    double cumulative(Index component) const;
    std::span<const double> axis(Index component) const { return loadings(false).of(component); }
    Loadings loadings(bool rotated) const;
    double rotated_ratio(Index component) const;

    // The components worth a look: those that stand above rounding noise, and at least one.
    Index shown_components(Index most) const;

    std::string size() const; // "150 rows, 4 columns"

    // What was read and how it was fitted, as headings and sentences.
    std::vector<std::pair<std::string, std::string>> facts() const;
};

} // namespace cli
