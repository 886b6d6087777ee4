#include <algorithm>
#include <map>
#include <numbers>

#include "base/words.hpp"
#include "report/arrows.hpp"
#include "report/figures.hpp"
#include "report/marks.hpp"

namespace cli {
namespace {

constexpr std::size_t most_named_points = 70, named_extremes = 10, most_ellipses = 10;
constexpr double most_stretch = 2.2, ellipse_share = 0.95, fewest_for_ellipse = 4;
constexpr int ellipse_corners = 72;

// Distances are true only on equal scales, so take those unless they would leave the plot empty.
bool equalise(Plot& plot) {
    const double stretch =
        plot.x.length() / plot.box.width() / (plot.y.length() / plot.box.height());
    if (stretch > most_stretch || stretch < 1 / most_stretch) return false;
    if (stretch > 1)
        plot.y = plot.y.widened(stretch);
    else
        plot.x = plot.x.widened(1 / stretch);
    return true;
}

std::string draw_names(Svg& svg, const Plot& plot, const std::vector<Point>& points,
                       const Names& names) {
    const Point centre = plot.at({0, 0}), middle = plot.box.middle();
    const Point from = centre.x < plot.box.left || centre.x > plot.box.right ? middle : centre;
    std::vector<Tag> tags;
    tags.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) tags.push_back({points[i], names[i]});
    sort_longest_first(tags, from);
    const bool all = tags.size() <= most_named_points;
    if (!all) tags.resize(named_extremes);
    const std::size_t unplaced = draw_tags(svg, tags, points, plot.box, from, 10);
    if (!all) return " The outermost are named.";
    return unplaced > 0 ? " Names are shown where there is room." : "";
}

// The outline of each group that is a kind, and has enough rows.
std::map<std::size_t, std::vector<Point>> ellipses_of(const Groups& groups,
                                                      const Cloud::Panel& panel) {
    std::map<std::size_t, std::vector<Point>> outlines;
    for (const auto& [group, scatter] : panel.scatters)
        if (groups.is_kind(group) && scatter.count >= fewest_for_ellipse)
            for (int corner = 0; corner < ellipse_corners; ++corner)
                outlines[group].push_back(scatter.on_ellipse(
                    2 * std::numbers::pi * corner / ellipse_corners, ellipse_share));
    if (outlines.size() > most_ellipses) outlines.clear();
    return outlines;
}

void draw_outline(Svg& svg, const Plot& plot, std::span<const Point> outline,
                  std::string_view colour) {
    std::string corners;
    for (const Point point : outline)
        corners += fmt::format("{:.1f},{:.1f} ", plot.at(point).x, plot.at(point).y);
    svg.add(
        R"(<polygon points="{0}" fill="{1}" fill-opacity=".06" stroke="{1}" stroke-width="1.2"/>)",
        corners, colour);
}

} // namespace

Figure scores_figure(const Result& result, const Cloud& cloud, const Cloud::Panel& panel) {
    const auto [across, up] = panel.axes;
    const bool by_row = across == Cloud::row_number;
    const bool named = !cloud.point_names().empty() && !panel.grid;
    auto ellipses = ellipses_of(cloud.groups(), panel);
    if (by_row) ellipses.clear();
    Interval x = panel.x.widened(named ? 1.15 : 1.03), y = panel.y.widened(named ? 1.15 : 1.03);
    for (const auto& [group, outline] : ellipses)
        for (const Point point : outline) {
            x.include(point.x);
            y.include(point.y);
        }

    Svg svg;
    Plot plot = start_plot(svg, cloud, panel, x.widened(1.05), y.widened(1.05));
    const bool equal = !by_row && equalise(plot);
    plot.draw_zero_lines(svg);
    Marks marks = draw_rows(svg, plot, cloud, panel);
    for (const auto& [group, outline] : ellipses)
        draw_outline(svg, plot, outline, cloud.groups().colour(group));
    if (!ellipses.empty())
        marks.caption +=
            fmt::format(" An ellipse would hold {:g}% of a normal group.", 100 * ellipse_share);
    if (named) marks.caption += draw_names(svg, plot, marks.places, cloud.point_names());

    const std::string title =
        by_row ? "Scores on PC1."
               : fmt::format("Scores on {} and {}.", component_name(across), component_name(up));
    return {finish_plot(svg, plot, title, by_row ? "Row" : axis_title(result, across),
                        axis_title(result, up), by_row ? 1 : 0),
            title,
            fmt::format("{}{}.{}{}", counted(cloud.rows(), "row"),
                        cloud.groups().are_shown()
                            ? ", coloured by " + shortened(cloud.groups().title(), 60)
                            : "",
                        marks.caption,
                        by_row  ? ""
                        : equal ? " The axes have the same scale."
                                : " The axes differ in scale.")};
}

} // namespace cli
