#include "output/result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/words.hpp"

namespace cli {
namespace {

constexpr std::size_t most_names = 24;

std::string joined(const Names& parts, std::string_view between) {
    std::string text;
    for (const std::string& part : parts) text.append(text.empty() ? "" : between).append(part);
    return text;
}

std::string some_names(const Names& names) {
    if (names.size() <= most_names) return listed(names, most_names);
    return fmt::format("{} ({} in all)", listed(names, 8), names.size());
}

std::string left_out(const Columns& columns) {
    std::map<std::string_view, Names> by_reason;
    for (const Column& column : columns.all)
        if (column.role != Role::variable) by_reason[column.reason].push_back(column.name);
    Names parts;
    for (const auto& [reason, names] : by_reason)
        parts.push_back(fmt::format("{} ({})", some_names(names), reason));
    return joined(parts, "; ");
}

std::string treatment(const FitSettings& settings) {
    Names parts = {!settings.center_file.empty() ? "centred on given values"
                   : settings.center             ? "centred"
                                                 : "not centred",
                   !settings.scale_file.empty() ? "scaled by given values"
                   : settings.scale             ? "scaled to unit variance"
                                                : "not scaled"};
    if (!settings.read.selection.weights.empty()) parts.emplace_back("rows weighted");
    if (!settings.column_weights_file.empty()) parts.emplace_back("columns weighted");
    if (settings.missing == PRINAX_MISSING_IMPUTE) parts.emplace_back("gaps imputed");
    if (settings.ddof != 1) parts.push_back(fmt::format("ddof {}", settings.ddof));
    if (settings.whiten) parts.emplace_back("scores whitened");
    return joined(parts, ", ");
}

} // namespace

double Result::deviation(Index component) const {
    return std::sqrt(prinax_model_variances(model)[component]);
}

double Result::cumulative(Index component) const {
    return prinax_model_cumulative_ratios(model)[component];
}

std::span<const double> Result::axis(Index component) const {
    return {prinax_model_axes(model) + component * variables.size(), variables.size()};
}

std::vector<std::size_t> Result::leading_variables(Index component, std::size_t count) const {
    const auto loadings = axis(component);
    std::vector<std::size_t> order(loadings.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t j) { return -std::abs(loadings[j]); });
    order.resize(std::min(count, order.size()));
    return order;
}

Index Result::shown_components(Index most) const {
    return std::clamp<Index>(prinax_model_rank(model), 1, most);
}

std::string Result::size() const {
    return counted(prinax_model_rows(model), "row") + ", " +
           counted(std::ssize(variables), "column");
}

std::vector<std::pair<std::string, std::string>> Result::facts() const {
    Names constant, masked;
    for (std::size_t j = 0; j < variables.size(); ++j)
        if (prinax_model_column_weights(model)[j] == 0)
            masked.push_back(variables[j]);
        else if (prinax_model_constant_columns(model)[j])
            constant.push_back(variables[j]);
    const Index dropped = prinax_model_dropped_rows(model);
    const std::span shares(prinax_model_column_ratios(model), variables.size());
    const auto largest = std::ranges::max_element(shares);
    const bool dominates =
        *largest > 0.9 && shares.size() - constant.size() - masked.size() > 2 && !settings.scale;

    std::vector<std::pair<std::string, std::string>> facts = {
        {"read as", joined(notes, ", ")},
        {"columns", some_names(variables)},
        {"left out", left_out(columns)},
        {"masked", some_names(masked)},
        {"constant", some_names(constant)},
        {"dropped", dropped > 0 ? counted(dropped, "row") + " with gaps" : ""},
        {"fitted", treatment(settings)},
        {"note",
         dominates
             ? fmt::format("{} has {:.1f}% of the variance; --scale makes the columns count alike",
                           shortened(variables[largest - shares.begin()], 40), 100 * *largest)
             : ""}};
    std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
    return facts;
}

} // namespace cli
