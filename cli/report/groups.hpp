// Colours and marks for the values of a label column.
#pragma once

#include <string_view>
#include <vector>

#include "base/settings.hpp"
#include "report/svg.hpp"

namespace cli {

class Groups {
public:
    static constexpr std::size_t most = 20; // later values share one more, grey, group

    Groups() = default; // one group, and no legend

    // Numbers with many values among these first ones are graded into intervals.
    Groups(std::string title, const Names& first_values);

    std::size_t group_of(const std::string& value); // a new value starts a group
    bool are_shown() const { return !title_.empty(); }
    // Whether the group is one value of the label, and not an interval or the rest.
    bool is_kind(std::size_t group) const {
        return are_shown() && edges_.empty() && !is_other(group);
    }
    const std::string& title() const { return title_; }
    std::string_view colour(std::size_t group) const;

    void draw_mark(Svg& svg, Point point, std::size_t group, double radius,
                   std::string_view tooltip = "") const;

    // Fills rows from `corner` on, and returns their height.
    double draw_legend(Svg& svg, Point corner, double width, bool with_shapes) const;

private:
    bool is_other(std::size_t group) const {
        return group >= (edges_.empty() ? most : names_.size());
    }

    std::string title_;
    Names names_;
    std::vector<double> edges_; // between the intervals
    bool has_other_ = false;
};

} // namespace cli
