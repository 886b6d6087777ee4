#include "text/sample.hpp"

#include <algorithm>

#include "base/words.hpp"

namespace cli {
namespace {

// A sample ends at the first of these limits, but long rows may take it to 16 times the bytes.
constexpr std::size_t sample_rows = 1000, sample_bytes = 1 << 20, fewest_rows = 32;

} // namespace

Row::Row(Index line, std::string_view text, Splitter& splitter, const Names& na)
    : line(line), text(text) {
    for (const std::string_view cell : splitter.split(text)) {
        cells.emplace_back(trimmed(cell));
        kinds.push_back(kind_of(cells.back(), na));
    }
}

Index Row::count(Kind kind) const { return std::ranges::count(kinds, kind); }

std::size_t Row::filled() const {
    std::size_t end = cells.size();
    while (end > 0 && cells[end - 1].empty()) --end;
    return end;
}

Sample take_sample(Records& records, const Names& na) {
    Splitter splitter(records.delimiter());
    Sample sample;
    std::size_t bytes = 0;
    const auto is_enough = [&](std::size_t rows) {
        return rows >= sample_rows ||
               (rows >= 3 && bytes >= sample_bytes * (rows < fewest_rows ? 16 : 1));
    };
    while (!is_enough(sample.rows.size())) {
        const auto record = records.next();
        if (!record) break;
        if (record->comment && sample.comments.size() == sample_rows) sample.comments.pop_back();
        auto& rows = record->comment ? sample.comments : sample.rows;
        rows.emplace_back(record->line, record->text, splitter, na);
        if (!record->comment) bytes += record->text.size();
    }
    return sample;
}

std::vector<double> numbers_in(Rows rows, std::size_t column) {
    std::vector<double> numbers;
    for (const Row& row : rows)
        if (column < row.cells.size() && row.kinds[column] == Kind::number)
            numbers.push_back(*parse_any_number(row.cells[column]));
    return numbers;
}

} // namespace cli
