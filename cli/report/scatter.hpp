// The mean and covariance of points in a plane, taken one at a time by Welford's updates.
#pragma once

#include <cmath>

#include "report/svg.hpp"

namespace cli {

struct Scatter {
    double count = 0;
    Point mean;
    double xx = 0, xy = 0, yy = 0; // sums of products about the mean

    void add(Point point) {
        const Point before{point.x - mean.x, point.y - mean.y};
        ++count;
        mean = {mean.x + before.x / count, mean.y + before.y / count};
        xx += before.x * (point.x - mean.x);
        xy += before.x * (point.y - mean.y);
        yy += before.y * (point.y - mean.y);
    }

    // A point of the ellipse that holds `share` of a normal distribution with this mean and
    // covariance: the Cholesky factor times a circle, whose squared radius is a quantile of
    // chi-squared with two degrees.
    Point on_ellipse(double angle, double share) const {
        const double radius = std::sqrt(-2 * std::log(1 - share) / (count - 1));
        const double a = std::sqrt(xx), b = a > 0 ? xy / a : 0;
        const double c = std::sqrt(std::fmax(yy - b * b, 0));
        return {mean.x + radius * a * std::cos(angle),
                mean.y + radius * (b * std::cos(angle) + c * std::sin(angle))};
    }
};

} // namespace cli
