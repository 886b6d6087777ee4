// A drawing in SVG. All its style is inline, so that it can be lifted out of the page.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace cli {

constexpr std::string_view ink = "#222", faint_ink = "#666", rule_colour = "#ccc";
constexpr std::string_view blue = "#0072b2", red = "#d55e00";

struct Point {
    double x = 0, y = 0;
};

struct Box {
    double left = 0, top = 0, right = 0, bottom = 0;

    double width() const { return right - left; }
    double height() const { return bottom - top; }
    Point middle() const { return {(left + right) / 2, (top + bottom) / 2}; }
};

struct Font {
    double size = 13;
    std::string_view anchor = "middle", colour = ink;
    bool upright = false; // reads from bottom to top
};

// An estimate for Helvetica.
double text_width(std::string_view text, double size);

// An svg element, to stand in a page or in another drawing.
struct Drawing {
    std::string markup;
    Point size;
};

class Svg {
public:
    void line(Point from, Point to, std::string_view colour, std::string_view attributes = "");
    void rectangle(const Box& box, std::string_view fill, std::string_view tooltip = "");
    void text(Point centre_line, std::string_view words, const Font& font = {});

    // Markup as it is: escape whatever comes from the data.
    template <class... Parts>
    void add(fmt::format_string<const Parts&...> markup, const Parts&... parts) {
        body_ += fmt::format(markup, parts...);
    }

    const std::string& body() const { return body_; }
    void place(const Drawing& drawing, Point corner);

    Drawing finish(Point size, std::string_view description) const;
    std::string document(Point size) const; // a file of its own, on white

private:
    std::string body_;
};

std::string tooltip_markup(std::string_view words); // empty for none

} // namespace cli
