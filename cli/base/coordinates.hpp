// Tells measurements from the numbers that only place or name a row: years, times, wavelengths,
// counters and identifiers.
#pragma once

#include <functional>
#include <span>

#include "base/columns.hpp"

namespace cli {

bool are_whole(std::span<const double> numbers);
bool are_rising(std::span<const double> numbers); // strictly

// Looks again at each column whose content is numbers. `first_values` gives those of a column's
// first rows, without the gaps.
void find_coordinates(Columns& columns,
                      const std::function<std::vector<double>(std::size_t)>& first_values);

// Refuses a fit with a suspect among its variables, unless the selection chose it.
void ask_about_suspects(const Columns& columns, const Selection& selection);

} // namespace cli
