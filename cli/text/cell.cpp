#include "text/cell.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/words.hpp"

namespace cli {
namespace {

// These remove what they match from the front of `text`, and return it.

std::string_view take(std::string_view& text, std::initializer_list<std::string_view> choices) {
    for (const std::string_view choice : choices)
        if (text.starts_with(choice)) {
            text.remove_prefix(choice.size());
            return choice;
        }
    return {};
}

std::string_view take_run(std::string_view& text, std::string_view characters) {
    const std::string_view run = text.substr(0, text.find_first_not_of(characters));
    text.remove_prefix(run.size());
    return run;
}

std::string_view take_digits(std::string_view& text) { return take_run(text, "0123456789"); }

std::string_view take_sign(std::string_view& text) {
    if (!take(text, {"-", "\u2212", "\u2013"}).empty()) return "-";
    return take(text, {"+"});
}

// Digits, or 1 to 3 of them and then groups of exactly 3.
std::string take_whole_part(std::string_view& text, Decimal decimal) {
    std::string digits(take_digits(text));
    if (digits.empty() || digits.size() > 3 || digits[0] == '0') return digits;
    const std::string_view other_mark = decimal == Decimal::point   ? ","
                                        : decimal == Decimal::comma ? "."
                                                                    : " ";
    std::string_view rest = text;
    const std::string_view mark =
        take(rest, {other_mark, " ", "'", "\u2019", "\u00A0", "\u2009", "\u202F"});
    for (rest = text; !take(rest, {mark}).empty(); text = rest) {
        const std::string_view group = take_digits(rest);
        if (group.size() != 3) break;
        digits += group;
    }
    return digits;
}

// Fortran writes D for E, and leaves the letter out before three digits. Codes such as 3D2 and
// 1-105 are told from those by their lack of a fraction.
std::string take_exponent(std::string_view& text, bool has_fraction) {
    std::string_view rest = text;
    const std::string letter = lower_case(take(rest, {"e", "E", "d", "D"}));
    const std::string_view sign = take_sign(rest), digits = take_digits(rest);
    const bool valid = letter.empty() ? has_fraction && !sign.empty() && digits.size() == 3
                                      : letter == "e" || has_fraction || !sign.empty();
    if (!valid || digits.empty()) return {};
    text = rest;
    return std::string("e").append(sign).append(digits);
}

bool is_gap(std::string_view text, const Names& na) {
    return std::ranges::find(na, text) != na.end() ||
           (text.size() <= 4 && is_among(lower_case(text), {"", "na", "n/a", "#n/a", "<na>", "nan",
                                                            "-nan", "null", "none", "?", "."}));
}

bool is_quantity(std::string_view text) {
    const std::initializer_list<std::string_view> signs = {
        "$",   "€",  "£",  "¥", "₹", "US$", "R$", "USD", "EUR",
        "CHF", "<=", ">=", "<", ">", "≤",   "≥",  "~",   "("};
    take_sign(text);
    const bool has_prefix = !take(text, signs).empty();
    text = trimmed(text);
    take_sign(text);
    const std::string_view number = take_run(text, "0123456789.,");
    if (!parse_any_number(number)) return false;
    const std::string_view unit = trimmed(text);
    if (unit.empty()) return has_prefix;
    if (characters_in(unit) > 6 || unit.find_first_of("01456789 ") != std::string_view::npos ||
        unit.find_first_of("23") < unit.size() - 1 || is_digit(unit[0]) ||
        (unit.size() > 1 && std::string_view("-/:_.").find(unit[0]) != std::string_view::npos))
        return false;
    // 3A, 2b and 1st are codes, where 3.5A, 3 A, 3kg and 3° are measurements.
    const bool is_code = std::isalpha(static_cast<unsigned char>(unit[0])) &&
                         (unit.size() == 1 || unit != lower_case(unit) || is_digit(unit.back()) ||
                          is_among(unit, {"st", "nd", "rd", "th"}));
    return has_prefix || !is_code || unit.size() < text.size() ||
           !std::ranges::all_of(number, is_digit);
}

} // namespace

std::optional<double> parse_number(std::string_view text, Decimal decimal) {
    double value = 0;
    if (parse_plain(text, decimal, value) && !std::isnan(value) && !text.ends_with(','))
        return value;
    const bool percent = text.ends_with('%');
    if (percent) text = trimmed(text.substr(0, text.size() - 1));
    const double sign = take_sign(text) == "-" ? -1 : 1;
    if (is_among(text, {"inf", "Inf", "INF", "Infinity", "∞"})) return sign * HUGE_VAL;

    std::string plain = take_whole_part(text, decimal);
    const bool has_fraction = !take(text, {decimal == Decimal::comma ? "," : "."}).empty();
    if (has_fraction) plain.append(".").append(take_digits(text));
    if (decimal == Decimal::comma && plain.ends_with('.')) return {};
    plain += take_exponent(text, has_fraction);
    if (!text.empty() || !parse_plain(plain, Decimal::point, value)) return {};
    return sign * value / (percent ? 100 : 1);
}

std::optional<double> parse_any_number(std::string_view text) {
    const auto value = parse_number(text, Decimal::point);
    if (value || text.find_first_of(",.") == std::string_view::npos) return value;
    return parse_number(text, Decimal::comma);
}

Kind kind_of(std::string_view text, const Names& na) {
    if (is_gap(text, na)) return Kind::gap;
    if (parse_any_number(text)) return Kind::number;
    return is_quantity(text) ? Kind::quantity : Kind::word;
}

} // namespace cli
