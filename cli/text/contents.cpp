#include "text/contents.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/coordinates.hpp"
#include "base/failure.hpp"
#include "base/words.hpp"

namespace cli {
namespace {

bool is_date(std::string_view cell) {
    return cell.size() >= 8 && is_digit(cell[0]) &&
           std::ranges::any_of(std::string_view("-/.:"),
                               [&](char mark) { return std::ranges::count(cell, mark) == 2; });
}

// A column counts as numbers, and its words as errors, unless the words are both more and more
// varied: a few codes such as "n.d." or "<LOD" do not make it text, however often they come.
void describe(Column& column, std::size_t j, const Layout& layout, Rows body) {
    std::vector<std::string_view> numbers, words;
    for (const Row& row : body)
        if (j < row.cells.size() && row.kinds[j] != Kind::gap)
            (row.kinds[j] == Kind::word ? words : numbers).emplace_back(row.cells[j]);
    const auto variety = [](const std::vector<std::string_view>& cells) {
        return std::unordered_set<std::string_view>(cells.begin(), cells.end()).size();
    };
    const std::string name = layout.names.empty() ? "" : layout.names[j];
    if (numbers.empty() && words.empty())
        column.content = Content::nothing;
    else if (j == 0 && !layout.names.empty() && name.empty())
        column.content = Content::row_names;
    else if (words.size() > numbers.size() && variety(words) > variety(numbers))
        column.content = 2 * std::ranges::count_if(words, is_date) > std::ssize(words)
                             ? Content::dates
                             : Content::text;
    const auto is_percent = [](std::string_view cell) { return cell.ends_with('%'); };
    column.percent = 2 * std::ranges::count_if(numbers, is_percent) > std::ssize(numbers);
}

} // namespace

Columns describe_columns(const Layout& layout, Rows body) {
    Columns columns = name_columns(layout.width, layout.names);
    for (std::size_t j = 0; j < layout.width; ++j) describe(columns.all[j], j, layout, body);
    if (columns.all[0].content == Content::row_names && columns.all[0].name == "V1")
        columns.all[0].name = "row";
    find_coordinates(columns, [&](std::size_t j) { return numbers_in(body, j); });
    return columns;
}

Decimal find_decimal(const Columns& columns, Rows body, char delimiter) {
    Index points = 0, commas = 0; // cells that only one mark explains
    std::string doubt;
    for (const std::size_t j : columns.variables) {
        const Row* either = nullptr; // holds something like 1.250
        bool padded = false, unmarked = false;
        for (const Row& row : body) {
            if (j >= row.cells.size() || row.kinds[j] != Kind::number) continue;
            const std::string& cell = row.cells[j];
            const auto point = parse_number(cell, Decimal::point);
            const auto comma = parse_number(cell, Decimal::comma);
            points += !comma;
            commas += !point;
            unmarked |= point == comma;
            if (point && comma && cell.find('.') != std::string::npos) {
                either = either ? either : &row;
                padded |= cell.ends_with('0');
            }
        }
        // Semicolons suggest decimal commas, and no format of decimals writes both 1.250 and 950.
        if (either && doubt.empty() && (delimiter == ';' || (padded && unmarked)))
            doubt = fmt::format("line {}, {}: the point in {}", either->line, columns.place(j),
                                cited(either->cells[j]));
    }
    if (points + commas > 0) return points >= commas ? Decimal::point : Decimal::comma;
    if (!doubt.empty())
        reject("{} could be decimal or mark thousands. Say --decimal point or --decimal comma",
               doubt);
    return Decimal::unknown;
}

} // namespace cli
