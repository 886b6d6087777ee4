// What the plots of rows share: the legend, the rows as points or as a density, and the axes.
#pragma once

#include "report/cloud.hpp"

namespace cli {

// Draws the legend, and returns a plot of these intervals below it.
Plot start_plot(Svg& svg, const Cloud& cloud, const Cloud::Panel& panel, Interval x, Interval y);

struct Marks {
    std::vector<Point> places; // none for a density
    std::string caption;
};

Marks draw_rows(Svg& svg, const Plot& plot, const Cloud& cloud, const Cloud::Panel& panel);

// Draws the frame and the axes. Ticks across are at least `finest` apart.
Drawing finish_plot(Svg& svg, const Plot& plot, std::string_view description,
                    std::string_view across, std::string_view up, double finest = 0);

} // namespace cli
