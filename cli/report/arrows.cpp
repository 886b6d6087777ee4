#include "report/arrows.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cli {
namespace {

constexpr int sectors = 12;

void draw_arrow(Svg& svg, Point from, Point to, std::string_view colour, std::string_view tooltip) {
    const double length = std::hypot(to.x - from.x, to.y - from.y), head = std::min(8.0, length);
    if (length < 0.5) return;
    const Point along{(to.x - from.x) / length * head, (to.y - from.y) / length * head};
    const Point base{to.x - along.x, to.y - along.y};
    svg.line(from, base, colour, R"(stroke-width="1.3")");
    svg.add(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f} {:.1f} {:.1f}z" fill="{}">{}</path>)", to.x,
            to.y, base.x - 0.36 * along.y, base.y + 0.36 * along.x, base.x + 0.36 * along.y,
            base.y - 0.36 * along.x, colour, tooltip_markup(tooltip));
}

} // namespace

std::vector<Point> draw_arrows(Svg& svg, Point centre, std::span<const Tag> tips,
                               std::string_view colour) {
    std::vector<Point> obstacles;
    for (const auto& [tip, name] : tips) {
        draw_arrow(svg, centre, tip, colour, name);
        for (int step = 0; step < 25; ++step)
            obstacles.push_back({centre.x + (tip.x - centre.x) * step / 25.5,
                                 centre.y + (tip.y - centre.y) * step / 25.5});
    }
    return obstacles;
}

void sort_longest_first(std::vector<Tag>& tips, Point centre) {
    std::ranges::stable_sort(tips, {}, [&](const Tag& tag) {
        return -std::hypot(tag.point.x - centre.x, tag.point.y - centre.y);
    });
}

std::vector<Tag> outermost(std::span<const Tag> tips, Point centre) {
    std::vector<Tag> chosen;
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

} // namespace cli
