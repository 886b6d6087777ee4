#include <algorithm>
#include <numbers>
#include <set>

#include "report/figures.hpp"
#include "report/placement.hpp"

namespace cli {
namespace {

constexpr int sectors = 12; // of many variables, the outermost in each is named

void draw_arrow(Svg& svg, Point from, Point to, std::string_view tooltip) {
    const double length = std::hypot(to.x - from.x, to.y - from.y), head = std::min(8.0, length);
    if (length < 0.5) return;
    const Point along{(to.x - from.x) / length * head, (to.y - from.y) / length * head};
    const Point base{to.x - along.x, to.y - along.y};
    svg.line(from, base, blue, R"(stroke-width="1.3")");
    svg.add(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f} {:.1f} {:.1f}z" fill="{}">{}</path>)", to.x,
            to.y, base.x - 0.36 * along.y, base.y + 0.36 * along.x, base.x + 0.36 * along.y,
            base.y - 0.36 * along.x, blue, tooltip_markup(tooltip));
}

// Names keep clear of the arrows, which are listed as points along them.
std::vector<Point> draw_arrows(Svg& svg, Point centre, const std::vector<Tag>& tips) {
    std::vector<Point> obstacles;
    for (const auto& [tip, name] : tips) {
        draw_arrow(svg, centre, tip, name);
        for (int step = 0; step < 25; ++step)
            obstacles.push_back({centre.x + (tip.x - centre.x) * step / 25.5,
                                 centre.y + (tip.y - centre.y) * step / 25.5});
    }
    return obstacles;
}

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

std::vector<Tag> outermost(const std::vector<Tag>& tips, Point centre) {
    std::vector<Tag> chosen; // the tips come longest first
    const auto angle = [&](const Tag& tag) {
        return std::atan2(tag.point.y - centre.y, tag.point.x - centre.x);
    };
    for (const Tag& tip : tips)
        if (std::ranges::all_of(chosen, [&](const Tag& other) {
                return std::cos(angle(tip) - angle(other)) <
                       std::cos(2 * std::numbers::pi / sectors);
            }))
            chosen.push_back(tip);
    return chosen;
}

} // namespace

Figure circle_figure(const Result& result) {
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
            tips.push_back({plot.at({correlations[j], correlations[p + j]}), result.variables[j]});
    std::ranges::stable_sort(tips, {}, [&](const Tag& tag) {
        return -std::hypot(tag.point.x - centre.x, tag.point.y - centre.y);
    });

    Svg svg;
    plot.draw_zero_lines(svg);
    svg.add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="none" stroke="#999"/>)", centre.x,
            centre.y, plot.at({1, 0}).x - centre.x);
    const bool few = tips.size() <= most_named_variables;
    const std::vector<Point> obstacles =
        few ? draw_arrows(svg, centre, tips) : draw_dots(svg, tips);
    const std::vector<Tag> named = few ? tips : outermost(tips, centre);
    for (const Tag& tag : few ? std::span<const Tag>() : named)
        svg.add(R"(<circle cx="{:.0f}" cy="{:.0f}" r="2.6" fill="{}"/>)", tag.point.x, tag.point.y,
                red);
    const std::size_t unplaced =
        draw_tags(svg, named, obstacles, plot.box, centre, named.size() <= 14 ? 12 : 10.5);
    plot.draw_frame(svg);
    plot.draw_x_axis(svg, axis_title(result, 0), ticks);
    plot.draw_y_axis(svg, axis_title(result, 1), ticks);

    return {
        svg.finish({figure_width, figure_height}, "Correlation circle"), "Correlation circle.",
        fmt::format("Each {} gives a column's correlations with PC1 and PC2{}. Near the circle, "
                    "these two hold all of its variance.{}",
                    few ? "arrow" : "dot",
                    result.settings.center && result.settings.center_file.empty()
                        ? ""
                        : ", about the fit's centre",
                    !few           ? " The outermost are named."
                    : unplaced > 0 ? " Names are shown where there is room."
                                   : "")};
}

} // namespace cli
