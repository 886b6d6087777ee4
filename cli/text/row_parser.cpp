#include "text/row_parser.hpp"

#include <cmath>

#include "base/words.hpp"

namespace cli {
namespace {

constexpr double largest_value = 1e300; // a larger one is taken for a code, or for infinity

} // namespace

void Format::reject_gap(Index line, std::size_t column, std::string_view cell) const {
    reject("line {}, {}: the value is missing{}. {}", line, columns.place(column),
           cell.empty() ? "" : fmt::format(" ({})", cited(cell)), gaps.cure);
}

void Format::reject_word(Index line, std::size_t column, std::string_view cell) const {
    const std::string place =
        fmt::format("line {}, {}: {}", line, columns.place(column), cited(cell));
    if (parse_any_number(cell) && decimal == Decimal::unknown)
        reject("{} could have a decimal mark or a thousands mark. Say which mark is decimal with "
               "--decimal point or --decimal comma",
               place);
    if (parse_any_number(cell))
        reject("{} does not fit the file's decimal {}. Mend the cell, or set --decimal", place,
               decimal == Decimal::comma ? "comma" : "point");
    const std::string name = as_argument(columns.all[column].name);
    if (kind_of(cell, na) == Kind::quantity)
        reject("{} is not a plain number. Remove the unit or symbol, or set the column aside with "
               "--label {}",
               place, name);
    reject("{} is not a number. If it marks a gap, say --na {}; if the column is not data, "
           "--label {}",
           place, as_argument(cell), name);
}

void Tally::add(const Tally& later, const std::string& file) {
    if (words == 0) {
        first_word_file = file;
        first_word_line = later.first_word_line;
        first_word = later.first_word;
    }
    numbers += later.numbers;
    words += later.words;
}

RowParser::RowParser(const Format& format)
    : format_(format), splitter_(format.delimiter), tallies_(format.watched.size()) {}

std::span<const std::string_view> RowParser::cells_of(const Record& record) {
    auto cells = splitter_.split(record.text);
    if (cells.empty()) reject_open_quote(record.line);
    const std::size_t width = format_.columns.all.size();
    while (cells.size() > width && trimmed(cells.back()).empty())
        cells = cells.first(cells.size() - 1);
    if (cells.size() == width) return cells;
    const char* const cure = cells.size() < width ? ""
                             : format_.delimiter == ' '
                                 ? ". Text that holds a space needs quotes"
                                 : ". A cell that holds the delimiter needs quotes";
    reject("line {} has {}, but the table has {}: {}{}", record.line,
           counted(std::ssize(cells), "cell"), counted(static_cast<Index>(width), "column"),
           cited(record.text), cure);
}

// NaN for a gap, and for a word in an undecided column, which its tally judges in the end.
double RowParser::unusual_value(Index line, std::size_t column, std::string_view cell) const {
    const Column& own = format_.columns.all[column];
    cell = trimmed(cell);
    if (std::ranges::find(format_.na, cell) != format_.na.end()) return NAN;
    const auto value = parse_number(cell, format_.decimal);
    if (!value) {
        const Kind kind = kind_of(cell, format_.na);
        if (kind == Kind::gap || (kind == Kind::word && own.role == Role::undecided)) return NAN;
        format_.reject_word(line, column, cell);
    }
    if (*value == format_.gaps.fill_value) return NAN;
    if (std::abs(*value) > largest_value)
        reject("line {}, {}: {} is infinite or too large. If it marks a gap, say --na {}", line,
               format_.columns.place(column), cited(cell), as_argument(cell));
    if (cell.ends_with('%') != own.percent && *value != 0 && own.content != Content::nothing)
        reject("line {}, {}: {} {} a percent sign, unlike the rest of the column", line,
               format_.columns.place(column), cited(cell), own.percent ? "lacks" : "has");
    return *value;
}

void RowParser::tally(Index line, std::span<const std::string_view> cells) {
    for (std::size_t w = 0; w < tallies_.size(); ++w) {
        const std::string_view cell = trimmed(cells[format_.watched[w]]);
        const Kind kind = kind_of(cell, format_.na);
        Tally& tally = tallies_[w];
        tally.numbers += kind == Kind::number || kind == Kind::quantity;
        if (kind == Kind::word && tally.words++ == 0) {
            tally.first_word_line = line;
            tally.first_word = cell;
        }
    }
}

void RowParser::parse(const Record& record, Batch& batch, std::size_t row) {
    const auto cells = cells_of(record);
    const Columns& columns = format_.columns;
    bool counts = true;
    if (const auto j = columns.weight) {
        const double weight = batch.weights[row] = unusual_value(record.line, *j, cells[*j]);
        if (!(weight >= 0))
            reject("line {}, {}: the weight {} is missing or negative", record.line,
                   columns.place(*j), cited(cells[*j]));
        counts = weight > 0;
    }

    const bool numbers_can_be_gaps = !format_.na.empty() || format_.gaps.fill_value;
    const std::size_t p = columns.variables.size();
    double* const values = batch.values.data() + row * p;
    for (std::size_t v = 0; v < p; ++v) {
        const std::size_t j = columns.variables[v];
        if (!numbers_can_be_gaps && !columns.all[j].percent &&
            parse_plain(cells[j], format_.decimal, values[v]) &&
            std::abs(values[v]) <= largest_value)
            continue;
        values[v] = unusual_value(record.line, j, cells[j]);
        if (std::isnan(values[v]) && counts && !format_.gaps.allowed_in(v))
            format_.reject_gap(record.line, j, trimmed(cells[j]));
    }

    const std::size_t labels = columns.labels.size();
    for (std::size_t l = 0; l < labels; ++l)
        batch.labels[row * labels + l] = trimmed(cells[columns.labels[l]]);
    tally(record.line, cells);
}

} // namespace cli
