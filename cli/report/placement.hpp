// Writes names beside their points without letting them collide.
#pragma once

#include <span>
#include <vector>

#include "report/svg.hpp"

namespace cli {

struct Tag {
    Point point;
    std::string name;
};

// Each name takes the nearest free spot, by preference on the side away from `centre`. Earlier
// ones choose first. Returns how many found no room inside `bounds`.
std::size_t draw_tags(Svg& svg, std::span<const Tag> tags, std::span<const Point> obstacles,
                      const Box& bounds, Point centre, double size);

} // namespace cli
