// What each column holds, and how its numbers are spelt, judged from the first rows of data.
#pragma once

#include "base/columns.hpp"
#include "text/layout.hpp"

namespace cli {

Columns describe_columns(const Layout& layout, Rows body);

// From the columns that are read as numbers.
Decimal find_decimal(const Columns& columns, Rows body, char delimiter);

} // namespace cli
