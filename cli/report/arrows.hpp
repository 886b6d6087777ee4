// Variables as arrows from a centre.
#pragma once

#include "report/placement.hpp"

namespace cli {

// Returns points along the arrows, for names to keep clear of.
std::vector<Point> draw_arrows(Svg& svg, Point centre, std::span<const Tag> tips,
                               std::string_view colour);

void sort_longest_first(std::vector<Tag>& tips, Point centre);

// Of tips that come longest first, the longest in each of a dozen directions.
std::vector<Tag> outermost(std::span<const Tag> tips, Point centre);

} // namespace cli
