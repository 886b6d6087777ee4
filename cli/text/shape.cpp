#include "text/shape.hpp"

#include <algorithm>
#include <map>

#include "base/failure.hpp"
#include "base/words.hpp"

namespace cli {
namespace {

// The width of the rows that hold the most numbers, less the columns that a trailing delimiter
// makes.
std::size_t find_width(Rows rows) {
    std::map<std::size_t, Index> numbers;
    for (const Row& row : rows) numbers[row.cells.size()] += row.count(Kind::number);
    std::size_t usual = rows.back().cells.size(), width = 0;
    for (const auto& [cells, count] : numbers)
        if (count > numbers[usual]) usual = cells;
    if (numbers[usual] == 0) {
        if (rows.back().cells.empty()) reject_open_quote(rows.back().line);
        if (rows.size() == 1) reject("it has no rows of data below {}", cited(rows[0].text));
        reject("no cell is a plain number, as in line {}: {}. If the delimiter is unusual, name it "
               "with --delimiter",
               rows[1].line, cited(rows[1].text));
    }
    for (const Row& row : rows)
        if (row.cells.size() + 1 >= usual) width = std::max(width, std::min(row.filled(), usual));
    return width;
}

std::vector<std::string_view> cells(const Shape& shape, const Row& row,
                                    std::initializer_list<Kind> kinds) {
    const std::size_t shift = shape.is_one_short(row) ? 1 : 0;
    std::vector<std::string_view> found;
    for (const std::size_t j : shape.numeric)
        if (j >= shift && j - shift < row.cells.size() &&
            std::ranges::count(kinds, row.kinds[j - shift]) > 0)
            found.emplace_back(row.cells[j - shift]);
    return found;
}

} // namespace

Shape::Shape(Rows rows) : width(find_width(rows)) {
    std::vector<Index> balance(width), numbers(width);
    for (const Row& row : rows)
        for (std::size_t j = 0; j < (row.fits(width) ? width : 0); ++j) {
            numbers[j] += row.kinds[j] == Kind::number;
            balance[j] += row.kinds[j] == Kind::number ? 2 : row.kinds[j] == Kind::gap ? 0 : -1;
        }
    for (std::size_t j = 0; j < width; ++j)
        if (numbers[j] > 0 && balance[j] >= 0) numeric.push_back(j);
    while (first_solid < rows.size() && !is_solid(rows[first_solid])) ++first_solid;
}

std::vector<std::string_view> Shape::words(const Row& row) const {
    return cells(*this, row, {Kind::word, Kind::quantity});
}

std::vector<std::string_view> Shape::numbers(const Row& row) const {
    return cells(*this, row, {Kind::number});
}

} // namespace cli
