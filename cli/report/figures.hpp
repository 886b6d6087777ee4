// The report's figures.
#pragma once

#include "output/result.hpp"
#include "report/cloud.hpp"

namespace cli {

struct Figure {
    std::string svg;
    std::string title, caption; // plain text
    bool wide = false;
};

Figure scree_figure(const Result& result);
Figure scores_figure(const Result& result, const Cloud& cloud, std::size_t panel);
Figure circle_figure(const Result& result); // needs two components
Figure loadings_figure(const Result& result);

inline std::string axis_title(const Result& result, Index component) {
    const double percent = 100 * result.ratio(component);
    return fmt::format("{} ({:.{}f}%)", component_name(component), percent,
                       percent < 0.095 || percent > 99.95 ? 3
                       : percent < 0.95                   ? 2
                                                          : 1);
}

constexpr std::size_t most_named_variables = 30; // more are drawn as dots and lines

} // namespace cli
