#include "output/result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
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

std::string treatment(const prinax_model* model) {
    constexpr std::array centring = {"not centred", "centred", "centred on given values"};
    constexpr std::array scaling = {"not scaled", "scaled to unit variance",
                                    "scaled by given values"};
    Names parts = {centring[prinax_model_centering(model)], scaling[prinax_model_scaling(model)]};
    if (prinax_model_total_weight(model) != static_cast<double>(prinax_model_rows(model)))
        parts.emplace_back("rows weighted");
    if (std::ranges::any_of(
            std::span(prinax_model_column_weights(model), prinax_model_columns(model)),
            [](double weight) { return weight != 0 && weight != 1; }))
        parts.emplace_back("columns weighted");
    if (const double fill = prinax_model_fill_value(model); !std::isnan(fill))
        parts.push_back(fmt::format("{} as a gap", fill));
    if (prinax_model_missing(model) == PRINAX_MISSING_IMPUTE) parts.emplace_back("gaps imputed");
    if (prinax_model_ddof(model) != 1)
        parts.push_back(fmt::format("ddof {}", prinax_model_ddof(model)));
    if (prinax_model_whitens(model)) parts.emplace_back("scores whitened");
    return joined(parts, ", ");
}

std::string rows_over(const Alarms::Statistic& statistic, double confidence) {
    if (std::isnan(statistic.limit)) return "no limit, for lack of rows";
    if (statistic.limit == 0) return "0, since the components hold all the variance";
    return fmt::format("{} over the {:g}% limit of {:.5g}", counted(statistic.rows, "row"),
                       100 * confidence, statistic.limit);
}

} // namespace

double Result::deviation(Index component) const {
    return std::sqrt(prinax_model_variances(model)[component]);
}

double Result::cumulative(Index component) const {
    return prinax_model_cumulative_ratios(model)[component];
}

Loadings Result::loadings(bool rotated) const {
    return {rotated ? varimax->patterns.data() : prinax_model_axes(model), variables.size(),
            rotated};
}

double Result::rotated_ratio(Index component) const {
    const double total = prinax_model_total_variance(model);
    return total > 0 ? varimax->variances[component] / total : 0;
}

std::vector<std::size_t> Loadings::leading(Index component, std::size_t count) const {
    const auto loadings = of(component);
    std::vector<std::size_t> order(loadings.size());
    std::iota(order.begin(), order.end(), 0);
    count = std::min(count, order.size());
    std::ranges::partial_sort(order, order.begin() + static_cast<Index>(count), {},
                              [&](std::size_t j) { return std::pair(-std::abs(loadings[j]), j); });
    order.resize(count);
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
    const double bound = prinax_model_variance_bound(model);

    std::vector<std::pair<std::string, std::string>> facts = {
        {"read as", joined(notes, ", ")},
        {"columns", some_names(variables)},
        {"left out", left_out(columns)},
        {"masked", some_names(masked)},
        {"constant", some_names(constant)},
        {"dropped", dropped > 0 ? counted(dropped, "row") + " with gaps" : ""},
        {"fitted", treatment(model)},
        {"bound",
         bound > 0 ? fmt::format("each variance may be too low by up to {:.4g}", bound) : ""},
        {"T-squared", alarms ? rows_over(alarms->t2, alarms->confidence) : ""},
        {"Q", alarms ? rows_over(alarms->q, alarms->confidence) : ""}};
    for (const std::string& remark : remarks) facts.emplace_back("note", remark);
    std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
    return facts;
}

} // namespace cli
