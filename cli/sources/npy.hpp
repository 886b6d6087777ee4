// NumPy's .npy format, versions 1 to 3.
#pragma once

#include "base/input_file.hpp"
#include "sources/array.hpp"

namespace cli {

// A vector is one column. With `flatten`, all axes after the first make up the columns, in C order.
Array read_npy(InputFile file, bool flatten);

} // namespace cli
