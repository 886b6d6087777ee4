#include "text/records.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/words.hpp"
#include "text/cell.hpp"
#include "text/delimiter.hpp"

namespace cli {
namespace {

bool has_odd_quotes(std::string_view text) {
    return text.find('"') != std::string_view::npos && std::ranges::count(text, '"') % 2 == 1;
}

// Nothing but delimiters and empty quotes, or the rule under a header.
bool is_blank(std::string_view line, char delimiter) {
    const auto consists_of = [&](std::string_view characters) {
        return std::ranges::all_of(trimmed(line), [&](char c) {
            return c == delimiter || characters.find(c) != std::string_view::npos;
        });
    };
    return consists_of(" \t\"\x1A") ||
           (consists_of(" -=:+") && line.find("---") != line.find("==="));
}

} // namespace

std::string_view comment_mark(std::string_view line, const TextSettings& settings) {
    line = trimmed(line);
    for (const std::string& mark : settings.comments)
        if (!mark.empty() && line.starts_with(mark)) return mark;
    if (!settings.comments.empty()) return {};
    if (!line.starts_with('#')) return line.starts_with("```") ? "```" : "";
    // A spreadsheet's error in the first column is a cell.
    const bool is_error =
        is_among(line.substr(0, line.find_first_of(",;|\t ")),
                 {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"});
    return is_error ? "" : "#";
}

void reject_open_quote(Index line) {
    reject("line {}: a quote opens a cell and does not close it properly", line);
}

Records::Records(InputFile file, const TextSettings& settings)
    : settings_(settings), lines_(std::move(file), settings.encoding, settings.skip),
      delimiter_(find_delimiter(lines_, settings)), splitter_(delimiter_) {}

// A line whose quote stays open is a whole row, and the quote a mere character, if the line has the
// cells of the next ones, and numbers where they have them.
bool Records::is_row_by_itself(std::string_view line) {
    const auto kinds_in = [&](std::string_view text) {
        std::vector<Kind> kinds;
        for (const std::string_view cell : splitter_.split(text))
            kinds.push_back(kind_of(trimmed(cell), settings_.na));
        return kinds;
    };
    const auto agree = [](Kind own, Kind other) {
        return own != Kind::number || other != Kind::word;
    };
    const std::vector<Kind> own = kinds_in(line);
    for (const std::string& next : lines_.peek(2, longest_line))
        if (!is_blank(next, delimiter_) && comment_mark(next, settings_).empty() &&
            !std::ranges::equal(own, kinds_in(next), agree))
            return false;
    return std::ranges::count(own, Kind::number) > 0;
}

std::optional<Record> Records::next_with_footer() {
    auto line = lines_.next();
    while (line && is_blank(*line, delimiter_)) line = lines_.next();
    if (!line) return {};
    const Record record{lines_.number(), *line, !comment_mark(*line, settings_).empty()};
    if (record.comment || !has_odd_quotes(*line) || splitter_.closes_quotes(*line)) return record;

    joined_ = *line;
    if (is_row_by_itself(joined_)) return Record{record.line, joined_, false};
    do {
        line = lines_.next();
        if (!line || joined_.size() > longest_line) reject_open_quote(record.line);
        joined_.append("\n").append(*line);
    } while (!has_odd_quotes(*line));
    return Record{record.line, joined_, false};
}

std::optional<Record> Records::next() {
    const Index footer = settings_.footer.value_or(0);
    if (footer == 0) return next_with_footer();
    while (std::ssize(held_back_) <= footer) {
        const auto record = next_with_footer();
        if (!record || (record->comment && held_back_.empty())) return record;
        if (!record->comment) held_back_.emplace_back(record->line, record->text);
    }
    const Index line = held_back_.front().first;
    joined_ = std::move(held_back_.front().second);
    held_back_.pop_front();
    return Record{line, joined_, false};
}

} // namespace cli
