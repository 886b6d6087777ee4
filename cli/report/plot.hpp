// Two scales over a box, and their axes.
#pragma once

#include <cmath>
#include <vector>

#include "report/svg.hpp"

namespace cli {

struct Interval {
    double low = HUGE_VAL, high = -HUGE_VAL;

    double length() const { return high - low; }
    void include(double value);
    Interval widened(double factor) const; // about its middle; one without length gains some
};

// About `count` multiples of 1, 2 or 5 times a power of ten, and no closer than `finest`.
std::vector<double> round_values(Interval interval, double count, double finest = 0);

std::string number_text(double value); // with a true minus sign

struct Plot {
    Box box;
    Interval x, y; // x may run backwards

    Point at(Point value) const;

    void draw_x_axis(Svg& svg, std::string_view title, const std::vector<double>& ticks) const;
    void draw_y_axis(Svg& svg, std::string_view title, const std::vector<double>& ticks) const;
    void draw_frame(Svg& svg) const;
    void draw_zero_lines(Svg& svg) const;
};

// The room to the left of a plot that these ticks and a title take.
double y_axis_width(const std::vector<double>& ticks);

constexpr double x_axis_height = 48, figure_width = 540, figure_height = 440;

} // namespace cli
