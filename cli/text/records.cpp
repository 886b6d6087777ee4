#include "text/records.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/words.hpp"
#include "text/delimiter.hpp"

namespace cli {
namespace {

Lines& after_skipping(Lines& lines, Index count) {
    while (lines.number() < count)
        if (!lines.next())
            reject("it has only {}, and --skip is {}", counted(lines.number(), "line"), count);
    return lines;
}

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

bool is_comment(std::string_view line, const TextSettings& settings) {
    line = trimmed(line);
    if (settings.comment) return !settings.comment->empty() && line.starts_with(*settings.comment);
    if (!line.starts_with('#')) return line.starts_with("```");
    // A spreadsheet's error in the first column is a cell.
    return !is_among(line.substr(0, line.find_first_of(",;|\t ")),
                     {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"});
}

void reject_open_quote(Index line) {
    reject("line {}: a quote opens a cell and does not close it properly", line);
}

Records::Records(InputFile file, const TextSettings& settings)
    : settings_(settings), lines_(std::move(file), settings.encoding),
      delimiter_(find_delimiter(after_skipping(lines_, settings.skip), settings)),
      splitter_(delimiter_) {}

std::optional<Record> Records::next_with_footer() {
    auto line = lines_.next();
    while (line && is_blank(*line, delimiter_)) line = lines_.next();
    if (!line) return {};
    const Record record{lines_.number(), *line, is_comment(*line, settings_)};
    if (record.comment || !has_odd_quotes(*line) || !splitter_.split(*line).empty()) return record;

    joined_ = *line;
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
