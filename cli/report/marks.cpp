#include "report/marks.hpp"

#include <algorithm>
#include <map>

#include "base/words.hpp"

namespace cli {
namespace {

constexpr std::size_t most_tooltips = 1000;
constexpr double cell_pixels = 4;
constexpr int shades = 8;
constexpr Index most_lone_rows = 3; // in a cell and its eight neighbours

struct Cell {
    Index count = 0;
    std::pair<Index, std::size_t> largest; // its count and its group
};
using Cells = std::map<std::pair<Index, Index>, Cell>; // by row, then column

bool is_lone(const Cells& cells, Index row, Index column) {
    Index count = 0;
    for (const Index i : {row - 1, row, row + 1})
        for (const Index j : {column - 1, column, column + 1})
            if (const auto cell = cells.find({i, j}); cell != cells.end())
                count += cell->second.count;
    return count <= most_lone_rows;
}

std::vector<Point> draw_points(Svg& svg, const Plot& plot, const Cloud& cloud,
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
    return points;
}

// A cell has the colour of its largest group, and a shade that follows the logarithm of its count.
// Lone rows would be the faintest, and matter the most, so they are solid dots.
std::string draw_density(Svg& svg, const Plot& plot, const Groups& groups, Grid grid) {
    grid.coarsen_to({cell_pixels * plot.x.length() / plot.box.width(),
                     cell_pixels * plot.y.length() / plot.box.height()});
    Cells cells;
    Index fullest = 2;
    for (const auto& [key, count] : grid.counts()) {
        Cell& cell = cells[{key.row, key.column}];
        cell.largest = std::max(cell.largest, {count, key.group});
        fullest = std::max(fullest, cell.count += count);
    }

    // One path for each group and shade, in the grid's own coordinates.
    const Index first_row = cells.begin()->first.first, first_column = cells.begin()->first.second;
    std::map<std::pair<std::size_t, int>, std::string> paths;
    std::map<std::size_t, std::string> dots;
    for (const auto& [place, cell] : cells) {
        if (const auto [row, column] = place; is_lone(cells, row, column)) {
            const Point low = plot.at(grid.corner(column, row)),
                        high = plot.at(grid.corner(column + 1, row + 1));
            dots[cell.largest.second] +=
                fmt::format("M{:.0f} {:.0f}h.01", (low.x + high.x) / 2, (low.y + high.y) / 2);
            continue;
        }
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
                groups.colour(style.first), 0.25 + 0.75 * style.second / (shades - 1));
    svg.add("</g>");
    for (const auto& [group, path] : dots)
        svg.add(R"(<path d="{}" stroke="{}" stroke-width="4.5" stroke-linecap="round"/>)", path,
                groups.colour(group));
    return fmt::format(" Rows are counted in cells, whose shade runs on a log scale from 1 to {}. "
                       "Lone rows are dots.{}",
                       counted(fullest, "row"),
                       groups.are_shown() ? " A cell takes the colour of its largest group." : "");
}

} // namespace

Plot start_plot(Svg& svg, const Cloud& cloud, const Cloud::Panel& panel, Interval x, Interval y) {
    const double left = y_axis_width(round_values(y, 6));
    const double top =
        8 + cloud.groups().draw_legend(svg, {left, 0}, figure_width - left - 10, !panel.grid);
    return {{left, top, figure_width - 10, top + figure_height - x_axis_height - 26}, x, y};
}

Marks draw_rows(Svg& svg, const Plot& plot, const Cloud& cloud, const Cloud::Panel& panel) {
    if (panel.grid) return {{}, draw_density(svg, plot, cloud.groups(), *panel.grid)};
    return {draw_points(svg, plot, cloud, panel.points), ""};
}

Drawing finish_plot(Svg& svg, const Plot& plot, std::string_view description,
                    std::string_view across, std::string_view up, double finest) {
    plot.draw_frame(svg);
    const double room = y_axis_width(round_values(plot.x, 6));
    plot.draw_x_axis(svg, across, round_values(plot.x, room > 90 ? 3 : 7, finest));
    plot.draw_y_axis(svg, up, round_values(plot.y, 6));
    return svg.finish({figure_width, plot.box.bottom + x_axis_height}, description);
}

} // namespace cli
