// The report's figures.
#pragma once

#include "output/result.hpp"
#include "report/cloud.hpp"

namespace cli {

struct Figure {
    Drawing drawing;
    std::string title, caption; // plain text
    bool wide = false;
};

Figure scree_figure(const Result& result, std::span<const double> ratios); // which may go past k
Figure circle_figure(const Result& result, AxisPair axes);
Figure scores_figure(const Result& result, const Cloud& cloud, const Cloud::Panel& panel);
Figure biplot_figure(const Result& result, const Cloud& cloud, const Cloud::Panel& panel);
Figure outlier_figure(const Cloud& cloud, const Alarms& alarms);
Figure loadings_figure(const Result& result, bool rotated);

inline std::string with_share(std::string_view name, double ratio) {
    const double percent = 100 * ratio;
    return fmt::format("{} ({:.{}f}%)", name, percent,
                       percent < 0.095 || percent > 99.95 ? 3
                       : percent < 0.95                   ? 2
                                                          : 1);
}

inline std::string axis_title(const Result& result, Index component) {
    return with_share(component_name(component), result.ratio(component));
}

constexpr std::size_t most_named_variables = 30; // more are drawn as dots and lines

} // namespace cli
