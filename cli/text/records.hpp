// The lines that matter: none blank, none skipped, and joined where a quoted cell spans several.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "text/lines.hpp"
#include "text/splitter.hpp"

namespace cli {

// What makes the line a comment; empty if it is none.
std::string_view comment_mark(std::string_view line, const TextSettings& settings);

[[noreturn]] void reject_open_quote(Index line);

struct Record {
    Index line; // where it starts
    std::string_view text;
    bool comment;
};

class Records {
public:
    Records(InputFile file, const TextSettings& settings);

    // The text lasts until the next call.
    std::optional<Record> next();

    char delimiter() const { return delimiter_; }

private:
    bool is_row_by_itself(std::string_view line);
    std::optional<Record> next_with_footer();

    TextSettings settings_;
    Lines lines_;
    char delimiter_;
    Splitter splitter_;
    std::string joined_;
    std::deque<std::pair<Index, std::string>> held_back_;
};

} // namespace cli
