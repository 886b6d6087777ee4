#include "report/svg.hpp"

#include "base/words.hpp"
#include "output/escape.hpp"

namespace cli {
namespace {

constexpr std::string_view common_attributes =
    R"(xmlns="http://www.w3.org/2000/svg" font-family="Helvetica, Arial, sans-serif")";

} // namespace

double text_width(std::string_view text, double size) {
    double ems = 0;
    for (const char c : text) {
        if (!starts_character(c)) continue;
        const bool is_narrow =
            std::string_view(" .,:;'()-/|fijlrtI").find(c) != std::string_view::npos;
        const bool is_wide = (c >= 'A' && c <= 'Z') || c == 'm' || c == 'w' || c == '%';
        ems += static_cast<unsigned char>(c) >= 0xE3 ? 1 : is_narrow ? 0.3 : is_wide ? 0.74 : 0.56;
    }
    return ems * size;
}

std::string tooltip_markup(std::string_view words) {
    return words.empty() ? "" : "<title>" + for_markup(shortened(words, 80)) + "</title>";
}

void Svg::line(Point from, Point to, std::string_view colour, std::string_view attributes) {
    add(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" {}/>)", from.x, from.y, to.x, to.y,
        colour, attributes);
}

void Svg::rectangle(const Box& box, std::string_view fill, std::string_view tooltip) {
    add(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}">{}</rect>)",
        box.left, box.top, box.width(), box.height(), fill, tooltip_markup(tooltip));
}

void Svg::text(Point centre_line, std::string_view words, const Font& font) {
    const auto [x, y] = centre_line;
    add(R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" text-anchor="{}" fill="{}"{}>{}</text>)", x,
        y + 0.35 * font.size, font.size, font.anchor, font.colour,
        font.upright ? fmt::format(" transform=\"rotate(-90 {:.1f} {:.1f})\"", x, y) : "",
        for_markup(words));
}

void Svg::place(const Drawing& drawing, Point corner) {
    add(R"(<svg x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}" overflow="visible"{})",
        corner.x, corner.y, drawing.size.x, drawing.size.y,
        std::string_view(drawing.markup).substr(drawing.markup.find(' ')));
}

Drawing Svg::finish(Point size, std::string_view description) const {
    return {
        fmt::format(R"(<svg {} viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="{}">{}</svg>)",
                    common_attributes, size.x, size.y, for_markup(description), body_),
        size};
}

std::string Svg::document(Point size) const {
    return fmt::format(R"(<svg {0} width="{1:.0f}" height="{2:.0f}" viewBox="0 0 {1:.0f} {2:.0f}">)"
                       R"(<rect width="100%" height="100%" fill="#fff"/>{3}</svg>)"
                       "\n",
                       common_attributes, size.x, size.y, body_);
}

} // namespace cli
