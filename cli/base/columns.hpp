// A file's columns, and the part that each plays.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/settings.hpp"

namespace cli {

constexpr std::size_t most_columns = 10'000'000;

// What the file suggests.
enum class Content : std::uint8_t {
    numbers,
    suspect,     // numbers that run like a coordinate, under a name that does not say so
    coordinates, // years, times, wavelengths
    identifiers,
    row_names,
    dates,
    text,
    nothing
};

enum class Role : std::uint8_t {
    variable,
    label,
    weight,
    excluded,
    undecided // it has had no value so far
};

struct Column {
    std::string name;
    Content content = Content::numbers;
    Role role = Role::variable;
    bool percent = false;
    std::string_view reason = {}; // why it is not a variable, or "--keep"
};

struct Columns {
    std::vector<Column> all;
    bool named = false; // by the file, and not V1, V2, ...

    // Positions in `all`. Variables are in the model's order, and the labels asked for come first.
    std::vector<std::size_t> variables, labels;
    std::optional<std::size_t> weight;

    Names names_of(const std::vector<std::size_t>& positions) const;
    std::string place(std::size_t position) const; // "column 3 (height)"
};

void check_column_count(std::size_t count);

// Empty names become V1, V2, ..., and a repeated x becomes x.1, x.2, ...
Columns name_columns(std::size_t count, const Names& names);

// Gives each column its role, from its content and the selection.
void assign_roles(Columns& columns, const Selection& selection);

} // namespace cli
