#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/input_file.hpp"
#include "base/words.hpp"
#include "output/escape.hpp"
#include "output/summary.hpp"

namespace cli {
namespace {

constexpr std::size_t line_width = 100, indent = 12, bar_width = 30, most_tabled_variables = 24;
constexpr Index usual_components = 12, loading_components = 5;

// Breaks after commas, and indents the later lines.
std::string wrapped(std::string_view text) {
    std::string lines;
    for (std::size_t used = indent; !text.empty();) {
        const std::size_t comma = std::min(text.find(", "), text.find("; "));
        const std::string_view part = text.substr(0, comma == text.npos ? comma : comma + 2);
        if (used > indent && used + characters_in(part) > line_width) {
            lines.back() = '\n';
            lines.append(used = indent, ' ');
        }
        lines += part;
        used += characters_in(part);
        text.remove_prefix(part.size());
    }
    return lines;
}

std::string bar(double share) {
    constexpr std::array partial = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const long eighths = std::lround(share * 8 * bar_width);
    std::string text = eighths > 0 ? "  " : "";
    for (long full = 0; full < eighths / 8; ++full) text += "█";
    return text + partial[eighths % 8];
}

std::string variance_table(const Result& result) {
    const Index k = result.components();
    const Index shown = !result.k_was_chosen && k > 20 ? usual_components : k;
    std::string text =
        fmt::format("{:6}{:>14}{:>12}{:>12}\n", "", "std dev", "proportion", "cumulative");
    for (Index c = 0; c < shown; ++c)
        text += fmt::format("{:6}{:>#14.7g}{:>12.6f}{:>12.6f}{}\n", component_name(c),
                            result.deviation(c), result.ratio(c), result.cumulative(c),
                            prinax_model_null_components(result.model)[c] ? "  null"
                                                                          : bar(result.ratio(c)));
    if (shown < k) text += fmt::format("and {} more, which --json shows\n", k - shown);
    return text;
}

std::string rotated_table(const Result& result) {
    std::string text =
        fmt::format("{:7}{:>13}{:>12}{:>12}\n", "varimax", "variance", "proportion", "cumulative");
    double sum = 0;
    for (Index c = 0; c < result.components(); ++c) {
        const double ratio = result.rotated_ratio(c);
        text += fmt::format("{:6}{:>#14.7g}{:>12.6f}{:>12.6f}{}\n", rotated_name(c),
                            result.varimax->variances[c], ratio, sum += ratio, bar(ratio));
    }
    return text;
}

// Rotated loadings have the data's units, so they may be of any size.
std::string signed_loading(double loading) {
    if (std::abs(loading) >= 1000) return fmt::format("{:.2e}", loading);
    return fmt::format("{:.4f}", std::abs(loading) < 5e-5 ? 0 : loading);
}

std::string loading_table(const Result& result, const Loadings& loadings) {
    const Index shown = result.shown_components(loading_components);
    Names names;
    std::size_t width = 8;
    for (const std::string& name : result.variables) {
        names.push_back(shortened(for_terminal(name), 40));
        width = std::max(width, characters_in(names.back()));
    }
    std::string text = fmt::format("{:{}}", "loadings", width);
    for (Index c = 0; c < shown; ++c) text += fmt::format("{:>10}", loadings.name(c));
    for (std::size_t j = 0; j < names.size(); ++j) {
        text += fmt::format("\n{:{}}", names[j], width);
        for (Index c = 0; c < shown; ++c)
            text += fmt::format("{:>10}", signed_loading(loadings.of(c)[j]));
    }
    return text + '\n';
}

std::string largest_loadings(const Result& result, const Loadings& loadings) {
    std::string text = "largest loadings\n";
    for (Index c = 0; c < result.shown_components(loading_components); ++c) {
        std::string list;
        for (const std::size_t j : loadings.leading(c, 5))
            list +=
                fmt::format("{}{} {:+.3f}", list.empty() ? "" : ", ",
                            shortened(for_terminal(result.variables[j]), 40), loadings.of(c)[j]);
        text += fmt::format("  {:{}}{}\n", "on " + loadings.name(c), indent - 2, wrapped(list));
    }
    return text;
}

} // namespace

std::string summary_text(const Result& result) {
    std::string text =
        fmt::format("{}: {}\n", for_terminal(shown_name(result.paths)), result.size());
    for (const auto& [heading, fact] : result.facts())
        text += fmt::format("  {:{}}{}\n", heading, indent - 2, wrapped(for_terminal(fact)));
    const auto tabulate =
        result.variables.size() <= most_tabled_variables ? loading_table : largest_loadings;
    text += '\n' + variance_table(result) + '\n' + tabulate(result, result.loadings(false));
    if (result.varimax)
        text += '\n' + rotated_table(result) + '\n' + tabulate(result, result.loadings(true));
    return text;
}

} // namespace cli
