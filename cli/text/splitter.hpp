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

    // The cells, unquoted but not trimmed, which last until the next call. If a quote does not
    // close, the quotes of one line are characters, and a record of several lines has no cells.
    std::span<const std::string_view> split(std::string_view record);

    bool closes_quotes(std::string_view line); // of a line that has some

private:
    void check_width(std::string_view record) const;
    bool split_quoted(std::string_view text);
    void split_plain(std::string_view text);

    char delimiter_;
    csv_parser parser_{};
    bool ended_ = false;
    std::string record_, unquoted_;
    std::vector<std::string_view> cells_;
};

} // namespace cli
