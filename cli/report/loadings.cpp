#include <algorithm>
#include <numeric>

#include "base/words.hpp"
#include "report/figures.hpp"
#include "text/cell.hpp"

namespace cli {
namespace {

constexpr Index most_panels = 4;
constexpr double wide_width = 2 * figure_width + 32;

std::string title_of(const Result& result, const Loadings& loadings, Index c) {
    return with_share(loadings.name(c),
                      loadings.rotated ? result.rotated_ratio(c) : result.ratio(c));
}

Figure figure_of(const Svg& svg, double bottom, const Result& result, const Loadings& loadings) {
    const std::string title = loadings.rotated ? "Varimax loadings" : "Loadings";
    return {svg.finish({wide_width, bottom + x_axis_height}, title), title + ".",
            fmt::format("The weight of each of the {} in each component. A component's squared "
                        "loadings sum to {}.",
                        counted(std::ssize(result.variables), "column"),
                        loadings.rotated ? "its variance" : "1"),
            true};
}

Figure as_bars(const Result& result, const Loadings& loadings, Index panels) {
    constexpr double row_height = 20, top = 26, gap = 16, size = 12;
    const std::size_t p = result.variables.size();
    double left = 0, largest = 0;
    for (const std::string& name : result.variables)
        left = std::max(left, 1.2 * text_width(shortened(name, 32), size) + 14); // for wider fonts
    for (Index c = 0; c < panels; ++c)
        for (const double loading : loadings.of(c)) largest = std::max(largest, std::abs(loading));
    const double rows = static_cast<double>(p), bottom = top + row_height * (rows + 0.4);
    const double width = std::min((wide_width - left) / static_cast<double>(panels), 400.0);

    Svg svg;
    for (Index c = 0; c < panels; ++c) {
        const double start = left + static_cast<double>(c) * width;
        const Plot plot{{start, top, start + width - gap, bottom},
                        Interval{-largest, largest}.widened(1.12),
                        {rows - 0.3, -0.7}};
        for (std::size_t j = 0; j < p; ++j) {
            const double loading = loadings.of(c)[j], row = static_cast<double>(j);
            const Point tip = plot.at({loading, row}), root = plot.at({0, row});
            svg.line({plot.box.left, tip.y}, {plot.box.right, tip.y}, "#eee");
            svg.rectangle(
                {std::min(tip.x, root.x), tip.y - 6.5, std::max(tip.x, root.x), tip.y + 6.5},
                loading < 0 ? red : blue, fmt::format("{:.4f}", loading));
            if (c == 0)
                svg.text({left - 8, tip.y}, shortened(result.variables[j], 32), {size, "end"});
        }
        svg.line({plot.box.middle().x, top}, {plot.box.middle().x, bottom}, faint_ink);
        svg.text({plot.box.middle().x, 11}, title_of(result, loadings, c), {14});
        plot.draw_frame(svg);
        plot.draw_x_axis(svg, "Loading", round_values(plot.x, 4));
    }
    return figure_of(svg, bottom, result, loadings);
}

struct Abscissa {
    std::vector<double> places;
    std::string title;
};

// Names such as "900 nm" or "x_001" give the places, if they differ only in a number that runs one
// way.
Abscissa abscissa_of(const Result& result) {
    Abscissa named;
    std::string pattern;
    for (const std::string_view name : result.variables) {
        const std::size_t start =
            name.starts_with('-') ? 0 : std::min(name.find_first_of("0123456789"), name.size());
        const std::size_t end =
            std::min(name.find_first_not_of("0123456789.,", start + 1), name.size());
        const auto number = parse_any_number(name.substr(start, end - start));
        const std::string_view prefix = name.substr(0, start), unit = trimmed(name.substr(end));
        const std::string own = fmt::format("{}\n{}", prefix, unit);
        if (!number || std::abs(*number) > 1e15 || (!pattern.empty() && own != pattern)) break;
        pattern = own;
        named.places.push_back(*number);
        named.title = !unit.empty() ? shortened(unit, 40) : "Column";
    }
    const auto& places = named.places;
    if (places.size() == result.variables.size() && places.front() != places.back() &&
        (std::ranges::is_sorted(places) || std::ranges::is_sorted(places, std::greater())))
        return named;
    Abscissa numbered{{}, "Position of the column"};
    for (const std::size_t j : result.columns.variables)
        numbered.places.push_back(static_cast<double>(j + 1));
    return numbered;
}

// Of the points over one pixel only the lowest and the highest matter, so the path stays short.
std::string outline(const Plot& plot, std::span<const double> places,
                    std::span<const double> loadings) {
    std::string path;
    for (std::size_t first = 0, end = 0; first < places.size(); first = end) {
        const auto pixel = [&](std::size_t j) { return std::lround(plot.at({places[j], 0}).x); };
        while (end < places.size() && pixel(end) == pixel(first)) ++end;
        const auto [low, high] = std::ranges::minmax_element(loadings.subspan(first, end - first));
        for (const auto extreme : {std::min(low, high), std::max(low, high)}) {
            const Point point = plot.at({places[first], *extreme});
            path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : ' ', point.x, point.y);
            if (low == high) break;
        }
    }
    return path;
}

Figure as_lines(const Result& result, const Loadings& loadings, Index panels) {
    constexpr double height = 112, gap = 14, left = 76;
    const auto [places, title] = abscissa_of(result);
    Svg svg;
    double bottom = 0;
    for (Index c = 0; c < panels; ++c) {
        const double top = 6 + static_cast<double>(c) * (height + gap);
        bottom = top + height;
        Interval range{0, 0};
        for (const double loading : loadings.of(c)) range.include(loading);
        const Plot plot{{left, top, wide_width - 18, bottom},
                        {places.front(), places.back()},
                        range.widened(1.15)};
        svg.line(plot.at({plot.x.low, 0}), plot.at({plot.x.high, 0}), rule_colour);
        svg.add(
            R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}" stroke-linejoin="round"/>)",
            outline(plot, places, loadings.of(c)), blue, places.size() > 1000 ? 0.6 : 1.4);
        plot.draw_frame(svg);
        plot.draw_y_axis(svg, title_of(result, loadings, c), round_values(plot.y, 3.5));
        plot.draw_x_axis(svg, c + 1 == panels ? title : "", round_values(plot.x, 10));
    }
    return figure_of(svg, bottom, result, loadings);
}

} // namespace

Figure loadings_figure(const Result& result, bool rotated) {
    const Loadings loadings = result.loadings(rotated);
    const Index panels = result.shown_components(most_panels);
    return result.variables.size() <= most_named_variables ? as_bars(result, loadings, panels)
                                                           : as_lines(result, loadings, panels);
}

} // namespace cli
