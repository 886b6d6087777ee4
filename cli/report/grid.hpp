// Counts of points by group in the cells of a grid, which coarsens to stay small.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "report/plot.hpp"

namespace cli {

class Grid {
public:
    struct Key {
        std::int64_t column, row;
        std::size_t group;

        bool operator==(const Key&) const = default;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const {
            return (static_cast<std::size_t>(key.column) * 1'000'003 + key.row) * 31 + key.group;
        }
    };
    using Counts = std::unordered_map<Key, std::int64_t, Hash>;

    // The first cells suit points within these intervals. Later points may lie anywhere.
    Grid(Interval x, Interval y);

    void add(Point point, std::size_t group);

    // Merges cells until they are about `size` or more.
    void coarsen_to(Point size);

    const Counts& counts() const { return counts_; }
    Point corner(std::int64_t column, std::int64_t row) const; // the lower left

private:
    void merge(Point factors);

    Point origin_, cell_;
    Interval x_, y_;
    Counts counts_;
};

} // namespace cli
