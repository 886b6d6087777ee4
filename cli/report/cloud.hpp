// What the score plots need of the rows, in bounded memory: each row if they are few, else counts.
#pragma once

#include <array>
#include <span>

#include "base/batch.hpp"
#include "base/columns.hpp"
#include "report/grid.hpp"
#include "report/groups.hpp"

namespace cli {

class Cloud {
public:
    static constexpr Index most_components = 3;

    // The plots show the first component against the second, and against the third. With only one
    // there is one plot, of that against the row's number.
    struct Panel {
        Interval x, y;
        std::vector<Point> points;
        std::optional<Grid> grid; // in place of the points
    };

    Cloud(const Columns& columns, Index components);

    // `scores` has a row for each of the batch's, which is NaN if the row was dropped.
    void add(const Batch& batch, std::span<const double> scores);
    void finish();

    Index components() const { return components_; }
    Index rows() const { return plotted_; }
    const std::vector<Panel>& panels() const { return panels_; }
    const Groups& groups() const { return groups_; }

    // For each point. There are no names unless a label tells the rows apart.
    const std::vector<std::size_t>& point_groups() const { return point_groups_; }
    const Names& point_names() const { return point_names_; }

private:
    void interpret_labels(bool complete);
    void start_counting();

    const Columns& columns_;
    Index components_, seen_ = 0, plotted_ = 0;
    std::vector<Panel> panels_;
    std::vector<Names> labels_; // of the points, by label column
    std::optional<std::size_t> group_label_;
    Groups groups_;
    std::vector<std::size_t> point_groups_;
    Names point_names_;
};

} // namespace cli
