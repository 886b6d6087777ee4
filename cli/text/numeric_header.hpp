// Whether a first row of numbers names the columns, as wavelengths and years do.
#pragma once

#include "text/sample.hpp"

namespace cli {

enum class Verdict : std::uint8_t { data, unclear, header };

// `numeric` lists the columns that hold numbers in the rows `below`.
Verdict judge_numbers(const Row& first, Rows below, const std::vector<std::size_t>& numeric);

} // namespace cli
