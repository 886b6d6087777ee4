#include "report/grid.hpp"

#include <algorithm>

namespace cli {
namespace {

constexpr std::size_t most_cells = 200'000;
constexpr double first_cells_across = 512, farthest_cell = 1e15;

std::int64_t whole(double value) { return static_cast<std::int64_t>(std::floor(value)); }

} // namespace

Grid::Grid(Interval x, Interval y)
    : origin_{x.low, y.low},
      cell_{x.length() / first_cells_across, y.length() / first_cells_across} {}

void Grid::add(Point point, std::size_t group) {
    const Point offset{point.x - origin_.x, point.y - origin_.y};
    x_.include(offset.x);
    y_.include(offset.y);
    if (std::abs(offset.x) > farthest_cell * cell_.x ||
        std::abs(offset.y) > farthest_cell * cell_.y || counts_.size() > most_cells) {
        coarsen_to({x_.length() / first_cells_across, y_.length() / first_cells_across});
        if (counts_.size() > most_cells / 2) merge({2, 2});
    }
    ++counts_[{whole(offset.x / cell_.x), whole(offset.y / cell_.y), group}];
}

void Grid::coarsen_to(Point size) {
    merge({std::clamp(std::round(size.x / cell_.x), 1.0, 1e300),
           std::clamp(std::round(size.y / cell_.y), 1.0, 1e300)});
}

void Grid::merge(Point factors) {
    Counts merged;
    for (const auto& [key, count] : counts_)
        merged[{whole(static_cast<double>(key.column) / factors.x),
                whole(static_cast<double>(key.row) / factors.y), key.group}] += count;
    counts_ = std::move(merged);
    cell_ = {cell_.x * factors.x, cell_.y * factors.y};
}

Point Grid::corner(std::int64_t column, std::int64_t row) const {
    return {origin_.x + static_cast<double>(column) * cell_.x,
            origin_.y + static_cast<double>(row) * cell_.y};
}

} // namespace cli
