// The format of an input, from its first bytes.
#pragma once

#include <cstdint>

#include "base/input_file.hpp"

namespace cli {

constexpr std::string_view npy_signature = "\x93NUMPY", matrix_market_signature = "%%MatrixMarket";

enum class Container : std::uint8_t { text, npy, matrix_market };

// A known format that the command does not read is refused by name, with a way to convert it.
Container container_of(const InputFile& file);

// Opens one more part of a table whose first file is of this format.
InputFile open_part(const std::string& path, Container container);

} // namespace cli
