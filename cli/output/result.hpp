// A finished fit, with what the summary, the JSON and the report all say about it.
#pragma once

#include <span>

#include "base/columns.hpp"
#include "base/library.hpp"

namespace cli {

struct Result {
    const FitSettings& settings;
    const Columns& columns;
    const prinax_model* model;
    Names notes;     // how the file was read
    Names variables; // their names

    Index components() const { return prinax_model_components(model); }
    double deviation(Index component) const;
    double ratio(Index component) const { return prinax_model_ratios(model)[component]; }
    double cumulative(Index component) const;
    std::span<const double> axis(Index component) const;

    // The variables with the largest loadings on a component, largest first.
    std::vector<std::size_t> leading_variables(Index component, std::size_t count) const;

    // The components worth a look: those that stand above rounding noise, and at least one.
    Index shown_components(Index most) const;

    std::string size() const; // "150 rows, 4 columns"

    // What was read and how it was fitted, as headings and sentences.
    std::vector<std::pair<std::string, std::string>> facts() const;
};

} // namespace cli
