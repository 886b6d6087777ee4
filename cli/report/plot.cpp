#include "report/plot.hpp"

#include <algorithm>

namespace cli {
namespace {

constexpr double tick_length = 5, tick_size = 12, title_size = 14;

} // namespace

void Interval::include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
}

Interval Interval::widened(double factor) const {
    if (low > high) return {-1, 1};
    const double middle = low / 2 + high / 2;
    const double half = std::max(factor * length() / 2, 1e-9 * std::abs(middle));
    return half > 1e-300 ? Interval{middle - half, middle + half} : Interval{-1, 1};
}

std::vector<double> round_values(Interval interval, double count, double finest) {
    const auto [low, high] = std::minmax(interval.low, interval.high);
    const double rough = std::max((high - low) / count, finest);
    const double power = std::pow(10, std::floor(std::log10(rough))), lead = rough / power;
    const double step = power * (lead < 1.5 ? 1 : lead < 3.2 ? 2 : lead < 7 ? 5 : 10);
    const double first = std::ceil(low / step - 1e-9);
    std::vector<double> values;
    for (int i = 0; i <= 2 * count && first + i <= high / step + 1e-9; ++i)
        values.push_back((first + i) * step);
    return values;
}

std::string number_text(double value) {
    const double size = std::abs(value);
    std::string text =
        size == 0 || size < 1e7 ? fmt::format("{:.12g}", size) : fmt::format("{:.11e}", size);
    if (const std::size_t e = text.find('e'); e != std::string::npos) {
        std::string digits = text.substr(0, e);
        if (digits.size() > 1) digits.erase(digits.find_last_not_of('0') + 1);
        if (digits.ends_with('.')) digits.pop_back();
        text = fmt::format("{}e{}", digits, std::stoi(text.substr(e + 1)));
    }
    return value < 0 ? "−" + text : text;
}

double y_axis_width(const std::vector<double>& ticks) {
    double widest = 22;
    for (const double tick : ticks)
        widest = std::max(widest, text_width(number_text(tick), tick_size));
    return widest + 36;
}

Point Plot::at(Point value) const {
    return {box.left + (value.x - x.low) / x.length() * box.width(),
            box.bottom - (value.y - y.low) / y.length() * box.height()};
}

void Plot::draw_x_axis(Svg& svg, std::string_view title, const std::vector<double>& ticks) const {
    for (const double tick : ticks) {
        const double across = at({tick, y.low}).x;
        svg.line({across, box.bottom}, {across, box.bottom + tick_length}, ink);
        if (!title.empty()) svg.text({across, box.bottom + 16}, number_text(tick), {tick_size});
    }
    if (!title.empty()) svg.text({box.middle().x, box.bottom + 37}, title, {title_size});
}

void Plot::draw_y_axis(Svg& svg, std::string_view title, const std::vector<double>& ticks) const {
    for (const double tick : ticks) {
        const double down = at({x.low, tick}).y;
        svg.line({box.left - tick_length, down}, {box.left, down}, ink);
        svg.text({box.left - 8, down}, number_text(tick), {tick_size, "end"});
    }
    svg.text({11, box.middle().y}, title, {title_size, "middle", ink, true});
}

void Plot::draw_frame(Svg& svg) const {
    svg.add(R"(<path d="M{:.1f} {:.1f}H{:.1f}V{:.1f}H{:.1f}z" fill="none" stroke="{}"/>)", box.left,
            box.top, box.right, box.bottom, box.left, ink);
}

void Plot::draw_zero_lines(Svg& svg) const {
    const Point origin = at({0, 0});
    constexpr std::string_view dashed = R"(stroke-dasharray="4 3")";
    if (origin.x > box.left && origin.x < box.right)
        svg.line({origin.x, box.top}, {origin.x, box.bottom}, rule_colour, dashed);
    if (origin.y > box.top && origin.y < box.bottom)
        svg.line({box.left, origin.y}, {box.right, origin.y}, rule_colour, dashed);
}

} // namespace cli
