#include "report/sheet.hpp"

#include <algorithm>

namespace cli {
namespace {

constexpr double margin = 16, gutter = 32, caption_size = 12, line_height = 17;

// Returns the height of the lines.
double draw_caption(Svg& svg, Point corner, double width, const Figure& figure) {
    double y = corner.y + line_height;
    svg.text({corner.x, y}, figure.title, {caption_size + 2, "start"});
    for (std::string_view rest = figure.caption; !rest.empty();) {
        std::size_t end = rest.size();
        // Some viewers take a font that is a sixth wider than Helvetica.
        while (1.17 * text_width(rest.substr(0, end), caption_size) > width &&
               rest.rfind(' ', end - 1) != std::string_view::npos)
            end = rest.rfind(' ', end - 1);
        svg.text({corner.x, y += line_height}, rest.substr(0, end),
                 {caption_size, "start", faint_ink});
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return y + line_height / 2 - corner.y;
}

} // namespace

std::string report_sheet(std::span<const Figure> figures) {
    Svg svg;
    Point pen{margin, margin}, extent;
    for (const Figure& figure : figures) {
        const auto [width, height] = figure.drawing.size;
        if (pen.x + width > margin + 2 * figure_width + gutter) pen = {margin, extent.y + gutter};
        svg.place(figure.drawing, pen);
        double bottom = pen.y + height;
        if (figures.size() > 1) bottom += draw_caption(svg, {pen.x, bottom}, width, figure);
        extent = {std::max(extent.x, pen.x + width), std::max(extent.y, bottom)};
        pen.x += width + gutter;
    }
    return svg.document({extent.x + margin, extent.y + margin});
}

} // namespace cli
