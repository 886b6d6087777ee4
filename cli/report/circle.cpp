#include <algorithm>
#include <set>

#include "report/arrows.hpp"
#include "report/figures.hpp"

namespace cli {
namespace {

// One dot serves all the variables on a pixel, or on a few if they are very many.
std::vector<Point> draw_dots(Svg& svg, const std::vector<Tag>& tips) {
    const double grain = tips.size() > 20'000 ? 3 : 1;
    std::set<std::pair<long, long>> pixels;
    std::vector<Point> dots;
    std::string path;
    for (const auto& [tip, name] : tips)
        if (pixels.emplace(std::lround(tip.x / grain), std::lround(tip.y / grain)).second) {
            path += fmt::format("M{:.0f} {:.0f}h0", tip.x, tip.y);
            dots.push_back(tip);
        }
    const bool many = tips.size() > 1000;
    svg.add(
        R"(<path d="{}" stroke="{}" stroke-width="{}" stroke-opacity=".6" stroke-linecap="round"/>)",
        path, blue, many ? 2 : 4);
    return dots;
}

} // namespace

Figure circle_figure(const Result& result, AxisPair axes) {
    const auto [across, up] = axes;
    const Index p = std::ssize(result.variables);
    std::vector<double> correlations(result.components() * p);
    const prinax_view out = output_view(correlations.data(), result.components(), p);
    check(prinax_model_correlations(result.model, &out));

    const std::vector<double> ticks = {-1, -0.5, 0, 0.5, 1};
    Plot plot{{y_axis_width(ticks), 26, figure_width - 10, figure_height - x_axis_height},
              {},
              {-1.13, 1.13}};
    plot.x = plot.y.widened(plot.box.width() / plot.box.height());
    const Point centre = plot.at({0, 0});
    std::vector<Tag> tips;
    for (Index j = 0; j < p; ++j)
        if (!prinax_model_constant_columns(result.model)[j] &&
            prinax_model_column_weights(result.model)[j] > 0)
            tips.push_back({plot.at({correlations[across * p + j], correlations[up * p + j]}),
                            result.variables[j]});
    sort_longest_first(tips, centre);

    Svg svg;
    plot.draw_zero_lines(svg);
    svg.add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="none" stroke="#999"/>)", centre.x,
            centre.y, plot.at({1, 0}).x - centre.x);
    const bool few = tips.size() <= most_named_variables;
    const std::vector<Point> obstacles =
        few ? draw_arrows(svg, centre, tips, blue) : draw_dots(svg, tips);
    const std::vector<Tag> named = few ? tips : outermost(tips, centre);
    for (const Tag& tag : few ? std::span<const Tag>() : named)
        svg.add(R"(<circle cx="{:.0f}" cy="{:.0f}" r="2.6" fill="{}"/>)", tag.point.x, tag.point.y,
                red);
    const std::size_t unplaced =
        draw_tags(svg, named, obstacles, plot.box, centre, named.size() <= 14 ? 12 : 10.5);
    plot.draw_frame(svg);
    plot.draw_x_axis(svg, axis_title(result, across), ticks);
    plot.draw_y_axis(svg, axis_title(result, up), ticks);

    return {svg.finish({figure_width, figure_height}, "Correlation circle"), "Correlation circle.",
            fmt::format("Each {} gives a column's correlations with {} and {}{}. Near the circle, "
                        "these two hold all of its variance.{}",
                        few ? "arrow" : "dot", component_name(across), component_name(up),
                        prinax_model_centering(result.model) == PRINAX_ADJUSTMENT_FITTED
                            ? ""
                            : ", about the fit's centre",
                        !few           ? " The outermost are named."
                        : unplaced > 0 ? " Names are shown where there is room."
                                       : "")};
}

} // namespace cli
