#include "base/words.hpp"
#include "report/figures.hpp"
#include "report/marks.hpp"
#include "report/placement.hpp"

namespace cli {
namespace {

constexpr double crowd_pixels = 12;

// From just below 0 to beyond both the values and their limit.
Interval with_limit(Interval values, double limit) {
    const double top = limit > values.high ? limit : values.high;
    return top > 0 ? Interval{-0.03 * top, 1.12 * top} : Interval{0, 1};
}

std::string rows_over(const Alarms::Statistic& statistic) {
    if (!(statistic.limit > 0)) return "has no limit, for lack of rows";
    return "is over its limit in " + counted(statistic.rows, "row");
}

} // namespace

Figure outlier_figure(const Cloud& cloud, const Alarms& alarms) {
    const Cloud::Panel& panel = cloud.panels().back();
    Svg svg;
    const Plot plot = start_plot(svg, cloud, panel, with_limit(panel.x, alarms.t2.limit),
                                 with_limit(panel.y, alarms.q.limit));
    const Point corner = plot.at({alarms.t2.limit, alarms.q.limit});
    constexpr std::string_view dashed = R"(stroke-dasharray="6 4")";
    if (alarms.t2.limit > 0)
        svg.line({corner.x, plot.box.top}, {corner.x, plot.box.bottom}, red, dashed);
    if (alarms.q.limit > 0)
        svg.line({plot.box.left, corner.y}, {plot.box.right, corner.y}, red, dashed);
    Marks marks = draw_rows(svg, plot, cloud, panel);

    std::vector<Tag> tags;
    for (const Cloud::Outlier& outlier : cloud.outliers()) {
        // In a density, the name of a row that is barely over a limit would lie on the crowd.
        const Point place = plot.at(outlier.point);
        if (panel.grid && place.x < corner.x + crowd_pixels && place.y > corner.y - crowd_pixels)
            continue;
        tags.push_back({place, cloud.name_of(outlier)});
        marks.places.push_back(place);
    }
    draw_tags(svg, tags, marks.places, plot.box, plot.at({0, 0}), 10.5);

    return {finish_plot(svg, plot, "Outliers", "T² (distance within the components)",
                        "Q (squared distance from them)"),
            "Outliers.",
            fmt::format("With {}, and dashed limits at {:g}%. T² {}, and Q {}.{}",
                        counted(alarms.components, "component"), 100 * alarms.confidence,
                        rows_over(alarms.t2), rows_over(alarms.q),
                        tags.empty() ? "" : " The farthest are named.")};
}

} // namespace cli
