#include "text/contents.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/failure.hpp"
#include "base/words.hpp"

namespace cli {
namespace {

constexpr std::size_t shortest_counter = 20; // fewer rising values may well be measurements

// "PatientID", "patient_id" and "Patient Id" all end in "id".
std::string last_word(std::string_view name) {
    const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
    while (name.ends_with('.')) name.remove_suffix(1);
    std::size_t start = name.find_last_of(" _.-") + 1;
    for (std::size_t i = start + 1; i < name.size(); ++i)
        if (is_lower(name[i - 1]) && is_upper(name[i])) start = i;
    return lower_case(name.substr(start));
}

// Whole numbers can be codes, and the name must say so. A vaguer name will do if they rise.
Content content_of_numbers(const std::vector<double>& numbers, const std::string& name,
                           bool first) {
    const std::string word = last_word(name), lower = lower_case(name);
    if (is_among(word, {"date", "datetime", "timestamp"})) return Content::dates;
    if (!are_whole(numbers)) return Content::numbers;
    if (is_among(word, {"id", "zip", "zipcode"}) || lower.starts_with("id_") ||
        lower.starts_with("unnamed: ") || is_among(lower, {"rownames", "row.names", "#", "...1"}))
        return Content::identifiers;

    const bool rising = numbers.size() >= 3 && are_rising(numbers);
    const bool counts = rising && (numbers[0] == 0 || numbers[0] == 1) &&
                        numbers.back() - numbers[0] == static_cast<double>(numbers.size() - 1);
    if ((rising && is_among(lower, {"index", "idx", "row", "sample", "subject", "patient", "case",
                                    "record", "obs", "observation"})) ||
        (counts && is_among(word, {"index", "no", "nr", "num", "number"})) ||
        is_among(lower, {"sample number", "sample_number", "sample no", "sample_no"}))
        return Content::identifiers;
    return first && counts && numbers.size() >= shortest_counter ? Content::counter
                                                                 : Content::numbers;
}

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
        column.content = std::ranges::all_of(words, is_date) ? Content::dates : Content::text;
    else
        column.content = content_of_numbers(numbers_in(body, j), name, j == 0);
    const auto is_percent = [](std::string_view cell) { return cell.ends_with('%'); };
    column.percent = 2 * std::ranges::count_if(numbers, is_percent) > std::ssize(numbers);
}

} // namespace

Columns describe_columns(const Layout& layout, Rows body) {
    Columns columns = name_columns(layout.width, layout.names);
    for (std::size_t j = 0; j < layout.width; ++j) describe(columns.all[j], j, layout, body);
    if (columns.all[0].content == Content::row_names && columns.all[0].name == "V1")
        columns.all[0].name = "row";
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
