#include "text/delimiter.hpp"

#include <algorithm>
#include <map>

#include "base/words.hpp"
#include "text/cell.hpp"
#include "text/records.hpp"
#include "text/splitter.hpp"

namespace cli {
namespace {

constexpr std::size_t trial_lines = 300, trial_bytes = 1 << 18;

// What a delimiter makes of the lines that it cuts into `width` cells.
struct Trial {
    std::size_t width = 0;
    Index lines = 0;
    Index numbers = 0;   // cells that hold a number, or several with spaces between
    Index runs = 0;      // the latter
    bool headed = false; // one of the lines holds words alone
};

// The trial of the width that yields the most numbers.
Trial try_delimiter(const Names& lines, char delimiter) {
    Splitter splitter(delimiter), spaces(' ');
    const auto is_number = [](std::string_view cell) { return parse_any_number(cell).has_value(); };
    std::map<std::size_t, Trial> by_width;
    for (const std::string& line : lines) {
        const auto cells = splitter.split(line);
        if (cells.size() < 2 && delimiter != ' ') continue;
        Trial& trial = by_width[cells.size()];
        const Index before = trial.numbers;
        for (const std::string_view cell : cells) {
            const auto parts = spaces.split(trimmed(cell));
            const bool is_run = parts.size() > 1 && std::ranges::all_of(parts, is_number) &&
                                trimmed(cell).find('\t') == std::string_view::npos;
            trial.runs += is_run;
            trial.numbers += is_run || is_number(trimmed(cell));
        }
        trial.width = cells.size();
        trial.headed |= trial.numbers == before && trial.lines == 0;
        ++trial.lines;
    }
    Trial best;
    for (const auto& [width, trial] : by_width)
        if (trial.numbers > best.numbers) best = trial;
    return best;
}

char best_delimiter(const Names& lines) {
    // The comma comes last, and so loses a tie: in "1,5;2,5" it is decimal.
    char delimiter = ' ';
    Trial best;
    for (const char candidate : {'\t', ';', '|', ','})
        if (const Trial trial = try_delimiter(lines, candidate); trial.numbers > best.numbers) {
            best = trial;
            delimiter = candidate;
        }
    if (best.width == 0) return ' ';

    // Aligned columns may hold a few tabs, or decimal commas, as in "1,5 2,5", and a
    // label may be any mark.
    const Trial spaces = try_delimiter(lines, ' ');
    const bool leaves_runs =
        delimiter != ';' && delimiter != '|' && 2 * best.runs > best.lines && !best.headed;
    const bool is_rare = 2 * best.lines < spaces.lines;
    return (leaves_runs || is_rare) && spaces.numbers >= best.numbers - best.runs ? ' ' : delimiter;
}

} // namespace

char find_delimiter(Lines& lines, const TextSettings& settings) {
    Names first = lines.peek(1, 1);
    if (!first.empty()) {
        std::erase(first[0], '"');
        if (first[0].size() >= 5 && lower_case(first[0]).starts_with("sep=")) {
            lines.next();
            return settings.delimiter.value_or(first[0][4]);
        }
    }
    if (settings.delimiter) return *settings.delimiter;

    // Look further if comments, or a long header, fill the first lines.
    Names sample;
    for (std::size_t reach = 1; reach <= 256 && sample.size() < 8; reach *= 4) {
        sample = lines.peek(reach * trial_lines, reach * trial_bytes);
        std::erase_if(sample, [&](const std::string& line) {
            return trimmed(line).empty() || !comment_mark(line, settings).empty();
        });
    }
    return best_delimiter(sample);
}

std::string delimiter_name(char delimiter) {
    switch (delimiter) {
    case ',': return "commas";
    case ';': return "semicolons";
    case '\t': return "tabs";
    case ' ': return "spaces";
    default: return cited({&delimiter, 1});
    }
}

} // namespace cli
