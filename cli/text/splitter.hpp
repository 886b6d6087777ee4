// Cuts a record into its cells.
#pragma once

#include <csv.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

class Splitter {
public:
    explicit Splitter(char delimiter); // ' ' stands for any run of spaces and tabs
    Splitter(const Splitter&) = delete;
    Splitter& operator=(const Splitter&) = delete;
    ~Splitter() { csv_free(&parser_); }

    // The cells, unquoted but not trimmed, which last until the next call. There are none if a
    // quote does not close.
    std::span<const std::string_view> split(std::string_view record);

private:
    bool split_quoted(std::string_view text);
    void split_plain(std::string_view text);

    char delimiter_;
    csv_parser parser_{};
    bool ended_ = false;
    std::string record_, unquoted_;
    std::vector<std::string_view> cells_;
};

} // namespace cli
