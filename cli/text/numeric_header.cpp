#include "text/numeric_header.hpp"

#include <algorithm>
#include <cmath>

#include "base/coordinates.hpp"

namespace cli {
namespace {

using Numbers = std::vector<double>;

constexpr std::size_t compared_rows = 50;

Numbers numbers_across(const Row& row, const std::vector<std::size_t>& columns) {
    Numbers numbers;
    for (const std::size_t j : columns)
        if (j < row.cells.size() && row.kinds[j] == Kind::number)
            numbers.push_back(*parse_any_number(row.cells[j]));
    return numbers;
}

bool are_ordered(const Numbers& x) {
    return x.size() >= 2 && (are_rising(x) || are_rising(Numbers(x.rbegin(), x.rend())));
}

// The steps may differ by the rounding of printed values.
bool are_evenly_spaced(const Numbers& x) {
    if (x.size() < 3 || !are_ordered(x)) return false;
    const double step = (x.back() - x.front()) / static_cast<double>(x.size() - 1);
    const auto is_uneven = [&](double a, double b) { return std::abs((b - a) / step - 1) > 0.05; };
    return std::ranges::adjacent_find(x, is_uneven) == x.end();
}

bool are_years(const Numbers& x) {
    return are_ordered(x) && are_whole(x) && std::ranges::min(x) >= 1800 &&
           std::ranges::max(x) <= 2100;
}

// In most columns the row lies several ranges away from all the others.
bool stands_apart(const Row& first, Rows below, const std::vector<std::size_t>& columns) {
    std::size_t apart = 0;
    for (const std::size_t j : columns) {
        const Numbers own = numbers_in({&first, 1}, j), others = numbers_in(below, j);
        if (own.empty() || others.size() < 2) continue;
        const auto [low, high] = std::ranges::minmax(others);
        const double margin = (others.size() < 5 ? 20 : 3) * (high - low);
        apart += high > low && (own[0] < low - margin || own[0] > high + margin);
    }
    return 2 * apart > columns.size();
}

} // namespace

Verdict judge_numbers(const Row& first, Rows below, const std::vector<std::size_t>& numeric) {
    const Numbers numbers = numbers_across(first, numeric);
    std::vector<Numbers> others;
    for (const Row& row : below.first(std::min(below.size(), compared_rows)))
        others.push_back(numbers_across(row, numeric));
    // True of the first row, and of few others.
    const auto alone = [&](const auto& holds) {
        return !others.empty() && holds(numbers) &&
               5 * std::ranges::count_if(others, holds) <= std::ssize(others);
    };
    const std::size_t count = numbers.size();
    const bool apart = stands_apart(first, below, numeric), whole = alone(are_whole);
    const bool ordered = are_ordered(numbers), even = alone(are_evenly_spaced);

    if (alone(are_years) || (even && (apart || (whole && count >= 5))) ||
        (ordered && apart && count >= 8))
        return Verdict::header;
    const bool counts_from_zero = even && numbers[0] == 0 && numbers[1] == 1; // as pandas does
    if ((apart && (ordered || whole) && count >= 2) || (even && (whole || count >= 5)) ||
        counts_from_zero || (alone(are_ordered) && (count >= 10 || (whole && count >= 5))))
        return Verdict::unclear;
    return Verdict::data;
}

} // namespace cli
