#include <algorithm>

#include "report/arrows.hpp"
#include "report/figures.hpp"
#include "report/marks.hpp"

namespace cli {

// Gabriel's covariance biplot: a row lies at its whitened scores, and a column at its loadings
// times the components' standard deviations, so that their inner product is the row's fitted value.
Figure biplot_figure(const Result& result, const Cloud& cloud, const Cloud::Panel& panel) {
    const auto [across, up] = panel.axes;
    const auto deviation_in_plot = [&](Index c) {
        return prinax_model_whitens(result.model) || result.deviation(c) == 0 ? 1
                                                                              : result.deviation(c);
    };
    const Point unit{deviation_in_plot(across), deviation_in_plot(up)};

    // The origin is in the middle, and a standard deviation is as long on both axes.
    Svg svg;
    const auto reach = [](Interval scores) { return 1.1 * std::max(-scores.low, scores.high); };
    const Point needed{reach(panel.x) / unit.x, reach(panel.y) / unit.y};
    const double rough = std::max(needed.x, needed.y) * unit.y;
    Plot plot = start_plot(svg, cloud, panel, {}, Interval{-rough, rough}.widened(1));
    const double aspect = plot.box.width() / plot.box.height();
    const double half = std::max({needed.x / aspect, needed.y, 1.0});
    plot.x = {-half * aspect * unit.x, half * aspect * unit.x};
    plot.y = {-half * unit.y, half * unit.y};
    plot.draw_zero_lines(svg);
    svg.add(R"(<g opacity=".75">)");
    draw_rows(svg, plot, cloud, panel);
    svg.add("</g>");

    std::vector<Tag> tips;
    double longest = 0;
    for (std::size_t j = 0; j < result.variables.size(); ++j) {
        const Point tip{result.axis(across)[j] * result.deviation(across),
                        result.axis(up)[j] * result.deviation(up)};
        longest = std::max(longest, std::hypot(tip.x, tip.y));
        if (tip.x != 0 || tip.y != 0) tips.push_back({tip, result.variables[j]});
    }
    const Point centre = plot.box.middle();
    const double length = 0.4 * plot.box.height();
    for (Tag& tip : tips)
        tip.point = {centre.x + tip.point.x / longest * length,
                     centre.y - tip.point.y / longest * length};
    sort_longest_first(tips, centre);
    const bool few = tips.size() <= most_named_variables;
    if (!few) {
        tips = outermost(tips, centre);
        std::erase_if(tips, [&](const Tag& tip) { // too short to show a direction
            return std::hypot(tip.point.x - centre.x, tip.point.y - centre.y) < length / 6;
        });
    }
    draw_tags(svg, tips, draw_arrows(svg, centre, tips, ink), plot.box, centre,
              tips.size() <= 14 ? 12 : 10.5);

    return {
        finish_plot(svg, plot, "Biplot", axis_title(result, across), axis_title(result, up)),
        "Biplot.",
        fmt::format("Rows and {}. The farther a row lies along an arrow, the higher its value in "
                    "that column. A standard deviation has the same length on both axes.",
                    few ? "columns" : "the longest column in each direction")};
}

} // namespace cli
