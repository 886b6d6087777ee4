#include <numeric>

#include "base/words.hpp"
#include "report/figures.hpp"

namespace cli {
namespace {

constexpr Index most_labelled_bars = 13;
constexpr std::string_view grey = "#b5b5b5";

void draw_key(Svg& svg, Point pen, bool some_left_out) {
    const auto draw_entry = [&](std::string_view colour, std::string_view words) {
        svg.rectangle({pen.x, pen.y - 5, pen.x + 10, pen.y + 5}, colour);
        svg.text({pen.x + 15, pen.y}, words, {12, "start"});
        pen.x += 1.15 * text_width(words, 12) + 30;
    };
    draw_entry(blue, some_left_out ? "kept" : "each component");
    if (some_left_out) draw_entry(grey, "left out");
    svg.line(pen, {pen.x + 20, pen.y}, red, R"(stroke-width="1.6")");
    svg.add(R"(<circle cx="{}" cy="{}" r="3" fill="{}"/>)", pen.x + 10, pen.y, red);
    svg.text({pen.x + 25, pen.y}, "cumulative", {12, "start"});
}

} // namespace

Figure scree_figure(const Result& result, std::span<const double> ratios) {
    const Index bars = std::ssize(ratios), k = result.components();
    std::vector<double> sums(ratios.size());
    std::partial_sum(ratios.begin(), ratios.end(), sums.begin());
    const double top = std::max(100 * sums.back(), 1e-3);
    const Interval percents{0, (top > 80 ? 100 : top) * 1.07};
    const auto ticks = round_values(percents, 5);
    const Plot plot{{y_axis_width(ticks), 26, figure_width - 10, figure_height - x_axis_height},
                    {0.4, static_cast<double>(bars) + 0.6},
                    percents};
    const double half = std::min(0.38 * plot.box.width() / plot.x.length(), 45.0);

    Svg svg;
    for (const double tick : ticks)
        svg.line(plot.at({plot.x.low, tick}), plot.at({plot.x.high, tick}), "#e8e8e8");
    std::string curve;
    Svg marks;
    for (Index c = 0; c < bars; ++c) {
        const double place = static_cast<double>(c) + 1, percent = 100 * ratios[c];
        const Point own = plot.at({place, percent}), sum = plot.at({place, 100 * sums[c]});
        svg.rectangle({own.x - half, own.y, own.x + half, plot.box.bottom}, c < k ? blue : grey,
                      with_share(component_name(c), ratios[c]));
        if (bars <= most_labelled_bars)
            svg.text({own.x, own.y + (c == 0 && plot.box.bottom - own.y > 24 ? 14 : -9)},
                     fmt::format("{:.1f}", percent),
                     {11, "middle", c == 0 && plot.box.bottom - own.y > 24 ? "#fff" : ink});
        curve += fmt::format("{}{:.1f} {:.1f}", c == 0 ? 'M' : 'L', sum.x, sum.y);
        marks.add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}"/>)", sum.x, sum.y, red);
    }
    svg.add(R"(<path d="{}" fill="none" stroke="{}" stroke-width="1.6"/>{})", curve, red,
            marks.body());
    draw_key(svg, {plot.box.left, 9}, bars > k);
    plot.draw_frame(svg);
    plot.draw_x_axis(svg, "Component", round_values(plot.x, 13, 1));
    plot.draw_y_axis(svg, "Share of the variance (%)", ticks);

    const Index told = result.k_was_chosen ? k : std::min<Index>(k, 2);
    std::string caption =
        fmt::format("The first {} {:.1f}% of the total variance.",
                    told == 1 ? "component holds" : counted(told, "component") + " hold",
                    100 * result.cumulative(told - 1));
    if (bars < k) caption += fmt::format(" Shown are {} of {}.", bars, counted(k, "component"));
    if (prinax_model_missing(result.model) == PRINAX_MISSING_IMPUTE)
        caption += " No more are shown, since the imputed values depend on how many are kept.";
    return {svg.finish({figure_width, figure_height}, "Scree plot"), "Variance by component.",
            caption};
}

} // namespace cli
