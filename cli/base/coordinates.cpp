#include "base/coordinates.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/failure.hpp"
#include "base/words.hpp"

namespace cli {
namespace {

using Numbers = std::span<const double>;

// A table with more suspects than these is a smooth field, whose columns all move steadily.
constexpr std::size_t most_suspects = 4;

// ---- What the values suggest

bool are_sorted(Numbers x) {
    return std::ranges::is_sorted(x) || std::ranges::is_sorted(x, std::greater());
}

bool are_whole_within(Numbers x, double low, double high) {
    return std::ranges::all_of(x, [&](double v) { return v >= low && v <= high; }) && are_whole(x);
}

// The steps are equal, to the rounding of printed values. In a long column a third of them may
// differ, for missed readings, weekends and restarts.
bool are_steady(Numbers x) {
    std::vector<double> steps;
    for (std::size_t i = 1; i < x.size(); ++i) steps.push_back(x[i] - x[i - 1]);
    if (steps.size() < 2) return false;
    const auto middle = steps.begin() + std::ssize(steps) / 2;
    std::ranges::nth_element(steps, middle);
    const auto equal = std::ranges::count_if(
        steps, [usual = *middle](double step) { return std::abs(step / usual - 1) <= 0.05; });
    return 3 * equal >= (steps.size() < 12 ? 3 : 2) * std::ssize(steps);
}

bool are_years(Numbers x) { return are_whole_within(x, 1800, 2100); }

// yyyymm or yyyymmdd in any order, or years or Unix times in theirs.
bool are_calendar(Numbers x) {
    const auto have_field = [&](double unit, double most) {
        return std::ranges::all_of(x, [&](double v) {
            const double field = std::fmod(std::floor(v / unit), 100);
            return field >= 1 && field <= most;
        });
    };
    return (are_whole_within(x, 1800e2, 2101e2) && have_field(1, 12)) ||
           (are_whole_within(x, 1800e4, 2101e4) && have_field(100, 12) && have_field(1, 31)) ||
           (are_years(x) && (are_sorted(x) || are_steady(x))) ||
           ((are_whole_within(x, 1e9, 2e9) || are_whole_within(x, 1e12, 2e12)) && are_sorted(x));
}

bool are_large(Numbers x) {
    return 2 * std::ranges::count_if(x, [](double v) { return v >= 1e4; }) > std::ssize(x);
}

bool are_serial_numbers(Numbers x) {
    return are_large(x) && are_whole_within(x, 0, HUGE_VAL) &&
           10 * std::set(x.begin(), x.end()).size() >= 9 * x.size();
}

// ---- What the name suggests

// "PatientID", "patient_id" and "Patient Id" have the same words. A unit at the end is dropped.
Names words_of(std::string_view name) {
    name = name.substr(0, name.find_first_of("([", 1));
    Names words;
    for (std::size_t start = 0, end = 0; start < name.size(); start = end) {
        const auto is_mark = [&](std::size_t i) {
            return std::string_view(" _.-/").find(name[i]) != std::string_view::npos;
        };
        const auto is_hump = [&](std::size_t i) {
            return name[i - 1] >= 'a' && name[i - 1] <= 'z' && name[i] >= 'A' && name[i] <= 'Z';
        };
        ++end;
        if (is_mark(start)) continue;
        while (end < name.size() && !is_mark(end) && !is_hump(end)) ++end;
        words.push_back(lower_case(name.substr(start, end - start)));
    }
    if (words.size() > 1 &&
        is_among(words.back(), {"s", "ms", "us", "ns", "ps", "sec", "min", "h", "nm", "um", "hz"}))
        words.pop_back();
    if (words.empty()) words.emplace_back();
    return words;
}

bool says_number(std::string_view word) {
    return is_among(word, {"index", "no", "nr", "num", "number"});
}

bool says_unit_of_study(std::string_view word) {
    return is_among(word, {"index", "idx", "row", "sample", "subject", "patient", "case", "record",
                           "obs", "observation"});
}

bool says_year(std::string_view word) {
    return is_among(word, {"year", "yr", "yyyy", "jahr", "année", "annee", "año", "anno"});
}

// These are seldom measured, so any order in their values confirms the name.
bool says_axis(std::string_view word) {
    return says_year(word) ||
           is_among(word, {"month", "yyyymm", "yyyymmdd", "quarter", "week", "day", "hour", "step",
                           "timestep", "frame", "epoch", "iteration", "wavelength", "wavenumber"});
}

// These may be measured, and a table sorted by them.
bool says_axis_or_measurement(std::string_view word) {
    return is_among(word, {"time", "seconds", "minute", "period", "cycle", "frequency", "nm"});
}

bool names_identifiers(const std::string& name, const Names& words, Numbers x) {
    const std::string lower = lower_case(name);
    const bool has_unit = name.ends_with(')') || name.ends_with(']');
    const bool counts = x.size() >= 3 && (x[0] == 0 || x[0] == 1) && are_rising(x) &&
                        x.back() - x[0] == static_cast<double>(x.size() - 1);
    return (!has_unit && (words[0] == "id" || is_among(words.back(), {"id", "zip", "zipcode"}))) ||
           lower.starts_with("unnamed: ") ||
           is_among(lower, {"rownames", "row.names", "#", "...1"}) ||
           (says_number(words.back()) && counts) ||
           (says_unit_of_study(words[0]) &&
            (words.size() == 1 ? x.size() >= 3 && x[0] < x.back() && are_sorted(x)
                               : words.size() == 2 && says_number(words[1])));
}

// With fewer than `fewest` values, a pattern may well be chance.
Content content_of(Numbers x, const std::string& name, std::size_t fewest) {
    const Names words = words_of(name);
    const std::string& last = words.back();
    if (is_among(last, {"date", "datetime", "timestamp"})) return Content::dates;
    if (are_whole(x) && names_identifiers(name, words, x)) return Content::identifiers;
    if (x.empty()) return Content::numbers;
    if (says_year(last) && are_years(x)) return Content::coordinates;

    const bool bare = words.size() == 1, many = x.size() >= fewest;
    const bool sorted = are_sorted(x), moves = sorted && x[0] != x.back();
    if ((says_axis(last) || says_axis_or_measurement(last)) && (bare ? x.size() >= 3 : many) &&
        (are_steady(x) || are_calendar(x) || (bare && sorted && says_axis(last))))
        return Content::coordinates;
    const bool constant = sorted && !moves;
    return many && !constant &&
                   (are_calendar(x) || (moves && (are_steady(x) || (bare && last == "time"))))
               ? Content::suspect
               : Content::numbers;
}

} // namespace

bool are_whole(Numbers numbers) {
    return std::ranges::all_of(numbers, [](double x) { return x == std::floor(x); });
}

bool are_rising(Numbers numbers) {
    return std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end();
}

void find_coordinates(Columns& columns,
                      const std::function<std::vector<double>(std::size_t)>& first_values) {
    // The more columns, the longer a run that one of them has by chance.
    const auto fewest = static_cast<std::size_t>(
        std::max(6.0, 4 + 2 * std::log10(static_cast<double>(columns.all.size()))));
    std::vector<std::size_t> large;
    for (std::size_t j = 0; j < columns.all.size(); ++j) {
        Column& column = columns.all[j];
        if (column.content != Content::numbers) continue;
        const std::vector<double> x = first_values(j);
        column.content = content_of(x, columns.named ? column.name : "", fewest);
        if (column.content == Content::numbers && x.size() >= fewest && are_large(x))
            large.push_back(j);
    }
    // With no name to go by, identifiers show only by being unlike every other column.
    if (!columns.named && large.size() == 1 && are_serial_numbers(first_values(large[0])))
        columns.all[large[0]].content = Content::suspect;
}

void ask_about_suspects(const Columns& columns, const Selection& selection) {
    if (selection.model_columns > 0 || !selection.columns.empty()) return;
    Names places;
    std::string list;
    for (const std::size_t j : columns.variables)
        if (const Column& column = columns.all[j];
            column.content == Content::suspect && column.reason != "--keep") {
            places.push_back(columns.place(j));
            const bool by_name = columns.named && column.name.find(',') == std::string::npos;
            list += (list.empty() ? "" : ",") + (by_name ? column.name : std::to_string(j + 1));
        }
    if (places.empty() || places.size() > most_suspects ||
        places.size() == columns.variables.size())
        return;
    reject("{0} may be a time, a counter or an identifier, and not a measurement. --label {1} sets "
           "{2} aside, and --keep {1} takes {2} as data",
           (places.size() > 1 ? "each of " : "") + listed(places, most_suspects), as_argument(list),
           places.size() > 1 ? "them" : "it");
}

} // namespace cli
