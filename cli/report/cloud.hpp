// What the score plots need of the rows, in bounded memory: each row if they are few, else counts.
#pragma once

#include <map>
#include <span>

#include "base/batch.hpp"
#include "base/columns.hpp"
#include "report/grid.hpp"
#include "report/groups.hpp"
#include "report/scatter.hpp"

namespace cli {

class Cloud {
public:
    static constexpr Index row_number = -1; // as an axis

    // One of the rows' values against another.
    struct Panel {
        AxisPair axes;
        Interval x = {}, y = {};
        std::vector<Point> points = {};
        std::optional<Grid> grid = {};                // in place of the points
        std::map<std::size_t, Scatter> scatters = {}; // by group
    };

    struct Outlier {
        double excess; // the larger of its two ratios to the limits
        Point point;
        Index row;
        Names labels;
    };

    Cloud(const Columns& columns, std::span<const AxisPair> axes);

    // Adds a last panel, and keeps the rows that are farthest over its limits.
    void watch(AxisPair axes, Point limits);

    // `values` has a row for each of the batch's. Rows of weight 0 are not plotted.
    void add(const Batch& batch, std::span<const double> values);
    void finish();

    Index rows() const { return plotted_; }
    const std::vector<Panel>& panels() const { return panels_; }
    const Groups& groups() const { return groups_; }

    // For each point. There are no names unless a label tells the rows apart.
    const std::vector<std::size_t>& point_groups() const { return point_groups_; }
    const Names& point_names() const { return point_names_; }

    const std::vector<Outlier>& outliers() const { return outliers_; } // farthest first
    std::string name_of(const Outlier& outlier) const;

private:
    void rank_outlier(Point point, Index row, std::span<const std::string> labels);
    void interpret_labels(bool complete);
    void start_counting();

    const Columns& columns_;
    Index plotted_ = 0;
    std::vector<Panel> panels_;
    std::vector<Names> labels_; // of the points, by label column
    std::optional<std::size_t> group_label_, name_label_;
    Groups groups_;
    std::vector<std::size_t> point_groups_;
    Names point_names_;
    std::optional<Point> limits_;
    std::vector<Outlier> outliers_;
};

} // namespace cli
