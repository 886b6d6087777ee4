#include <nlohmann/json.hpp>

#include "output/summary.hpp"

namespace cli {

// The axes can be large, so each field and each axis is encoded by itself, on its own line.
std::string summary_json(const Result& result) {
    using nlohmann::json;
    const prinax_model* const model = result.model;
    const Index k = result.components(), p = std::ssize(result.variables);
    const auto list = [](const double* values, Index count) {
        return json(std::vector<double>(values, values + count));
    };
    json left_out = json::array();
    for (const Column& column : result.columns.all)
        if (column.role != Role::variable)
            left_out.push_back({{"name", column.name}, {"reason", column.reason}});

    std::string text = "{\n";
    const auto field = [&](const char* key, const json& value) {
        text += "  " + json(key).dump() + ": " +
                value.dump(-1, ' ', true, json::error_handler_t::replace) + ",\n";
    };
    field("rows", prinax_model_rows(model));
    field("dropped_rows", prinax_model_dropped_rows(model));
    field("columns", result.variables);
    field("left_out", left_out);
    field("components", k);
    field("rank", prinax_model_rank(model));
    field("total_variance", prinax_model_total_variance(model));
    field("variance", list(prinax_model_variances(model), k));
    field("variance_bound", prinax_model_variance_bound(model));
    field("ratio", list(prinax_model_ratios(model), k));
    field("cumulative_ratio", list(prinax_model_cumulative_ratios(model), k));
    field("means", list(prinax_model_means(model), p));
    field("center", list(prinax_model_center(model), p));
    field("scales", list(prinax_model_scales(model), p));
    field("notes", result.remarks);
    if (const auto& alarms = result.alarms)
        for (const auto& [key, statistic] :
             {std::pair("t2", alarms->t2), std::pair("q", alarms->q)})
            field(key, {{"confidence", alarms->confidence},
                        {"limit", statistic.limit},
                        {"rows_over", statistic.rows}});
    if (const auto& varimax = result.varimax) {
        const auto rows = [&](const std::vector<double>& matrix, Index width) {
            json lists = json::array();
            for (Index c = 0; c < k; ++c) lists.push_back(list(&matrix[c * width], width));
            return lists;
        };
        field("varimax", {{"variance", varimax->variances},
                          {"rotation", rows(varimax->rotation, k)},
                          {"patterns", rows(varimax->patterns, p)}});
    }
    text += "  \"axes\": [\n";
    for (Index c = 0; c < k; ++c)
        text += "    " + list(result.axis(c).data(), p).dump() + (c + 1 < k ? ",\n" : "\n");
    return text + "  ]\n}\n";
}

} // namespace cli
