// What the name of an output promises.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cli {

enum class Product : std::uint8_t { summary, table, model, report };
enum class FileFormat : std::uint8_t { usual, tsv, npy, svg }; // usually CSV, a model or HTML

bool names_gzip(std::string_view path);

// An ending that names no format gives the usual one. One that the product cannot have is refused.
FileFormat format_named(std::string_view flag, const std::string& path, Product product);

} // namespace cli
