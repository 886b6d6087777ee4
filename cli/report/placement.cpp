#include "report/placement.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "base/words.hpp"

namespace cli {
namespace {

constexpr double mark_radius = 3.5, nearest = 5.5;

bool overlap(const Box& a, const Box& b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

bool contains(const Box& outer, const Box& inner) {
    return outer.left <= inner.left && inner.right <= outer.right && outer.top <= inner.top &&
           inner.bottom <= outer.bottom;
}

Box around(Point middle, double across, double down) {
    return {middle.x - across, middle.y - down, middle.x + across, middle.y + down};
}

struct Spot {
    Box box;
    Point foot; // where a leader line from the point would end
    double distance;
};

std::optional<Spot> find_spot(Point point, Point half, double away, std::span<const Box> taken,
                              const Box& bounds) {
    constexpr int directions = 16;
    for (const double distance : {nearest, 13.0, 22.0, 32.0, 44.0})
        for (int turn = 0; turn < directions; ++turn) {
            const int steps = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
            const double angle = away + steps * 2 * std::numbers::pi / directions;
            const double c = std::cos(angle), s = std::sin(angle);
            const Point foot{point.x + distance * c, point.y + distance * s};
            const Box box = around({foot.x + half.x * std::clamp(2 * c, -1.0, 1.0),
                                    foot.y + half.y * std::clamp(1.5 * s, -1.0, 1.0)},
                                   half.x, half.y);
            if (contains(bounds, box) &&
                std::ranges::none_of(taken, [&](const Box& other) { return overlap(box, other); }))
                return Spot{box, foot, distance};
        }
    return {};
}

} // namespace

std::size_t draw_tags(Svg& svg, std::span<const Tag> tags, std::span<const Point> obstacles,
                      const Box& bounds, Point centre, double size) {
    std::vector<Box> taken;
    for (const Point obstacle : obstacles)
        taken.push_back(around(obstacle, mark_radius, mark_radius));
    std::size_t unplaced = 0;
    for (const auto& [point, full_name] : tags) {
        const std::string name = shortened(full_name, 26);
        const auto spot =
            find_spot(point, {text_width(name, size) / 2 + 1, size / 2},
                      std::atan2(point.y - centre.y, point.x - centre.x), taken, bounds);
        if (!spot) {
            ++unplaced;
            continue;
        }
        taken.push_back(spot->box);
        if (spot->distance > nearest) {
            svg.line(point, spot->foot, "#888", R"(stroke-width=".6")");
            taken.push_back(
                around({(point.x + spot->foot.x) / 2, (point.y + spot->foot.y) / 2}, 2, 2));
        }
        svg.text(spot->box.middle(), name, {size});
    }
    return unplaced;
}

} // namespace cli
