#include "report/groups.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "base/words.hpp"
#include "report/plot.hpp"
#include "text/cell.hpp"

namespace cli {
namespace {

// Okabe and Ito's colours, then three of Tol's: both sets suit colour-blind readers.
constexpr std::array colours = {"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9",
                                "#d55e00", "#222222", "#882255", "#999933", "#332288"};
constexpr std::array viridis = {"#440154", "#482878", "#3e4989", "#31688e", "#26828e",
                                "#1f9e89", "#35b779", "#6ece58", "#b5de2b", "#e8d400"};
constexpr std::size_t most_numeric_groups = 12;

} // namespace

Groups::Groups(std::string title, const Names& first_values) : title_(std::move(title)) {
    std::set<double> numbers;
    for (const std::string& value : first_values) {
        if (kind_of(value, {}) == Kind::gap) continue;
        const auto number = parse_any_number(value);
        if (!number || std::isinf(*number)) return;
        numbers.insert(*number);
    }
    if (numbers.size() <= most_numeric_groups) return;
    const Interval range{*numbers.begin(), *numbers.rbegin()};
    edges_ = round_values(range.widened(0.98), 6);
    if (edges_.empty()) return;
    names_.push_back("< " + number_text(edges_.front()));
    for (std::size_t i = 1; i < edges_.size(); ++i)
        names_.push_back(number_text(edges_[i - 1]) + " to " + number_text(edges_[i]));
    names_.push_back("≥ " + number_text(edges_.back()));
}

std::size_t Groups::group_of(const std::string& value) {
    if (!edges_.empty()) {
        const auto number = parse_any_number(value);
        has_other_ |= !number;
        return number ? std::ranges::upper_bound(edges_, *number) - edges_.begin() : names_.size();
    }
    const std::size_t group = std::ranges::find(names_, value) - names_.begin();
    if (group == most) has_other_ = true;
    if (group == names_.size() && group < most) names_.push_back(value);
    return group;
}

std::string_view Groups::colour(std::size_t group) const {
    if (is_other(group)) return "#aaa";
    if (edges_.empty()) return colours[group % colours.size()];
    return viridis[group * (viridis.size() - 1) / edges_.size()];
}

void Groups::draw_mark(Svg& svg, Point point, std::size_t group, double r,
                       std::string_view tooltip) const {
    const auto [x, y] = point;
    const std::size_t shape = edges_.empty() && !is_other(group) ? group % 4 : 0;
    if (shape == 0)
        return svg.add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}">{}</circle>)", x, y,
                       r, colour(group), tooltip_markup(tooltip));
    // A triangle, a square and a diamond, of about the circle's area.
    const std::string outline =
        shape == 1
            ? fmt::format("m0 {:.1f}l{:.1f} {:.1f}h{:.1f}", -1.4 * r, 1.25 * r, 2.2 * r, -2.5 * r)
        : shape == 2
            ? fmt::format("m-{0:.1f} -{0:.1f}h{1:.1f}v{1:.1f}h-{1:.1f}", 0.88 * r, 1.76 * r)
            : fmt::format("m0 -{0:.1f}l{0:.1f} {0:.1f} -{0:.1f} {0:.1f} -{0:.1f} -{0:.1f}",
                          1.25 * r);
    svg.add(R"(<path d="M{:.1f} {:.1f}{}z" fill="{}">{}</path>)", x, y, outline, colour(group),
            tooltip_markup(tooltip));
}

double Groups::draw_legend(Svg& svg, Point corner, double width, bool with_shapes) const {
    if (!are_shown()) return 0;
    constexpr double size = 12, row_height = 18;
    std::vector<std::size_t> order(names_.size());
    std::iota(order.begin(), order.end(), 0);
    if (edges_.empty())
        std::ranges::sort(order, {}, [&](std::size_t g) {
            return std::pair(parse_any_number(names_[g]).value_or(HUGE_VAL), names_[g]);
        });
    if (has_other_) order.push_back(names_.size());

    Point pen{corner.x, corner.y + row_height / 2};
    const std::string title = shortened(title_, 30);
    svg.text(pen, title, {size, "start", faint_ink});
    pen.x += text_width(title, size) + 14;
    for (const std::size_t group : order) {
        const std::string name = is_other(group)         ? "other"
                                 : names_[group].empty() ? "(empty)"
                                                         : shortened(names_[group], 30);
        const double length = 13 + text_width(name, size);
        if (pen.x + length > corner.x + width) pen = {corner.x, pen.y + row_height};
        if (with_shapes)
            draw_mark(svg, {pen.x + 4, pen.y}, group, 4);
        else
            svg.rectangle({pen.x, pen.y - 4.5, pen.x + 9, pen.y + 4.5}, colour(group));
        svg.text({pen.x + 13, pen.y}, name, {size, "start"});
        pen.x += length + 12;
    }
    return pen.y + row_height / 2 - corner.y;
}

} // namespace cli
