#include <algorithm>
#include <map>
#include <numeric>

#include "base/words.hpp"
#include "report/figures.hpp"
#include "report/placement.hpp"

namespace cli {
namespace {

constexpr std::size_t most_named_points = 70, named_extremes = 10, most_tooltips = 1000;
constexpr double cell_pixels = 4, most_stretch = 2.2;
constexpr int shades = 8;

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
    std::ranges::stable_sort(tags, {}, [&](const Tag& tag) {
        return -std::hypot(tag.point.x - from.x, tag.point.y - from.y);
    });
    const bool all = tags.size() <= most_named_points;
    if (!all) tags.resize(named_extremes);
    const std::size_t unplaced = draw_tags(svg, tags, points, plot.box, from, 10);
    if (!all) return " The outermost are named.";
    return unplaced > 0 ? " Names are shown where there is room." : "";
}

std::string draw_points(Svg& svg, const Plot& plot, const Cloud& cloud,
                        const std::vector<Point>& scores) {
    const std::size_t count = scores.size();
    const double radius = count <= 200 ? 3.4 : count <= 1000 ? 2.7 : 2;
    const Names& names = cloud.point_names();
    std::vector<Point> points;
    points.reserve(count);
    svg.add(R"(<g fill-opacity="{}">)", count <= 200 ? 0.85 : 0.65);
    for (std::size_t i = 0; i < count; ++i) {
        points.push_back(plot.at(scores[i]));
        cloud.groups().draw_mark(svg, points[i], cloud.point_groups()[i], radius,
                                 names.empty() || count > most_tooltips ? "" : names[i]);
    }
    svg.add("</g>");
    return names.empty() ? "" : draw_names(svg, plot, points, names);
}

// A cell has the colour of its largest group, and a shade that follows the logarithm of its count.
std::string draw_density(Svg& svg, const Plot& plot, const Groups& groups, Grid grid) {
    grid.coarsen_to({cell_pixels * plot.x.length() / plot.box.width(),
                     cell_pixels * plot.y.length() / plot.box.height()});
    struct Cell {
        Index count = 0;
        std::pair<Index, std::size_t> largest; // its count and its group
    };
    std::map<std::pair<Index, Index>, Cell> cells; // by row, then column
    Index fullest = 2;
    for (const auto& [key, count] : grid.counts()) {
        Cell& cell = cells[{key.row, key.column}];
        cell.largest = std::max(cell.largest, {count, key.group});
        fullest = std::max(fullest, cell.count += count);
    }

    // One path for each group and shade, in the grid's own coordinates.
    const Index first_row = cells.begin()->first.first, first_column = cells.begin()->first.second;
    std::map<std::pair<std::size_t, int>, std::string> paths;
    for (const auto& [place, cell] : cells) {
        const double depth = std::log(cell.count) / std::log(fullest);
        paths[{cell.largest.second, static_cast<int>(std::lround(depth * (shades - 1)))}] +=
            fmt::format("M{} {}h1", place.second - first_column, place.first - first_row);
    }
    const Point corner = plot.at(grid.corner(first_column, first_row));
    const Point next = plot.at(grid.corner(first_column + 1, first_row + 1));
    svg.add(
        R"svg(<g transform="matrix({:.4f} 0 0 {:.4f} {:.2f} {:.2f})" shape-rendering="crispEdges">)svg",
        next.x - corner.x, next.y - corner.y, corner.x, (corner.y + next.y) / 2);
    for (const auto& [style, path] : paths)
        svg.add(R"(<path d="{}" stroke="{}" stroke-opacity="{:.2f}"/>)", path,
                groups.colour(style.first), 0.2 + 0.8 * style.second / (shades - 1));
    svg.add("</g>");
    return fmt::format(
        " Rows are counted in cells, whose shade runs on a log scale from 1 to {}.{}",
        counted(fullest, "row"),
        groups.are_shown() ? " A cell takes the colour of its largest group." : "");
}

} // namespace

Figure scores_figure(const Result& result, const Cloud& cloud, std::size_t panel) {
    const Cloud::Panel& own = cloud.panels()[panel];
    const bool by_row = cloud.components() == 1;
    const Index upright = by_row ? 0 : static_cast<Index>(panel) + 1;
    const double margin = cloud.point_names().empty() || own.grid ? 1.08 : 1.2;

    Svg svg;
    const double left = y_axis_width(round_values(own.y.widened(margin), 6));
    const double top =
        8 + cloud.groups().draw_legend(svg, {left, 0}, figure_width - left - 10, !own.grid);
    Plot plot{{left, top, figure_width - 10, top + figure_height - x_axis_height - 26},
              own.x.widened(margin),
              own.y.widened(margin)};
    const bool equal = !by_row && equalise(plot);
    plot.draw_zero_lines(svg);
    const std::string manner = own.grid ? draw_density(svg, plot, cloud.groups(), *own.grid)
                                        : draw_points(svg, plot, cloud, own.points);
    plot.draw_frame(svg);
    const double room = y_axis_width(round_values(plot.x, 6));
    plot.draw_x_axis(svg, by_row ? "Row" : axis_title(result, 0),
                     round_values(plot.x, room > 90 ? 3 : 7, by_row ? 1 : 0));
    plot.draw_y_axis(svg, axis_title(result, upright), round_values(plot.y, 6));

    const std::string title =
        by_row ? "Scores on PC1." : fmt::format("Scores on PC1 and {}.", component_name(upright));
    return {svg.finish({figure_width, plot.box.bottom + x_axis_height}, title), title,
            fmt::format("{}{}.{}{}", counted(cloud.rows(), "row"),
                        cloud.groups().are_shown()
                            ? ", coloured by " + shortened(cloud.groups().title(), 60)
                            : "",
                        manner,
                        by_row  ? ""
                        : equal ? " The axes have the same scale."
                                : " The axes differ in scale.")};
}

} // namespace cli
