#include "text/splitter.hpp"

#include <algorithm>
#include <bit>

#include "base/columns.hpp"

namespace cli {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }

constexpr std::size_t block_bytes = 64;

// Bit i is set if block[i] is the delimiter.
std::uint64_t find_in_block(const char* block, char delimiter) {
    std::uint8_t found[block_bytes];
    for (std::size_t i = 0; i < block_bytes; ++i) found[i] = block[i] == delimiter;
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < block_bytes; i += 8) {
        std::uint64_t word = 0;
        for (std::size_t j = 0; j < 8; ++j) word |= std::uint64_t{found[i + j]} << 8 * j;
        bits |= (word * 0x0102040810204080 >> 56) << i; // moves bit 8 j of the word to bit j
    }
    return bits;
}

} // namespace

Splitter::Splitter(char delimiter) : delimiter_(delimiter) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, delimiter);
}

// Cells take far more memory than their text, so a long record's are counted first.
void Splitter::check_width(std::string_view record) const {
    if (record.size() <= most_columns) return;
    std::size_t cells = 1;
    for (std::size_t i = 1; i < record.size(); ++i)
        cells += delimiter_ == ' '
                     ? !is_blank(record[i - 1]) && is_blank(record[i]) && i + 1 < record.size()
                     : record[i - 1] == delimiter_;
    check_column_count(cells);
}

// libcsv reads up to the last quoted cell. The rest needs no copy, which makes numbers fast.
std::span<const std::string_view> Splitter::split(std::string_view record) {
    check_width(record);
    cells_.clear();
    if (record.find('"') != std::string_view::npos) {
        const std::string_view delimiters =
            delimiter_ == ' ' ? " \t" : std::string_view(&delimiter_, 1);
        const std::size_t end = record.find_first_of(delimiters, record.rfind('"'));
        if (split_quoted(record.substr(0, end))) {
            if (end == std::string_view::npos) return cells_;
            record.remove_prefix(end + 1);
        } else {
            cells_.clear();
            if (record.find('\n') != std::string_view::npos) return {};
        }
    }
    split_plain(record);
    return cells_;
}

bool Splitter::closes_quotes(std::string_view line) {
    split(line);
    return ended_;
}

bool Splitter::split_quoted(std::string_view text) {
    const auto on_cell = [](void* cell, std::size_t size, void* context) {
        Splitter& self = *static_cast<Splitter*>(context);
        if (!cell && self.delimiter_ == ' ') return;
        self.cells_.emplace_back(self.unquoted_.data() + self.unquoted_.size(), size);
        if (cell) self.unquoted_.append(static_cast<const char*>(cell), size);
    };
    const auto on_end = [](int, void* context) { static_cast<Splitter*>(context)->ended_ = true; };

    // A stray quote, as in 5" pipe, is text. Across lines it could swallow rows, so it is refused.
    const bool spans_lines = text.find('\n') != std::string_view::npos;
    csv_set_opts(&parser_, CSV_EMPTY_IS_NULL | (spans_lines ? CSV_STRICT : 0));
    csv_set_blk_size(&parser_, text.size() + 1);
    record_.assign(text).push_back('\n');
    if (delimiter_ == ' ') std::ranges::replace(record_, '\t', ' ');
    unquoted_.clear();
    unquoted_.reserve(record_.size()); // the cells point into it
    ended_ = false;
    const std::size_t parsed =
        csv_parse(&parser_, record_.data(), record_.size(), on_cell, on_end, this);
    csv_fini(&parser_, nullptr, nullptr, nullptr);
    ended_ &= parsed == record_.size();
    return ended_;
}

void Splitter::split_plain(std::string_view text) {
    if (delimiter_ == ' ') {
        for (auto at = text.begin();
             (at = std::find_if_not(at, text.end(), is_blank)) != text.end();) {
            const auto end = std::find_if(at, text.end(), is_blank);
            cells_.emplace_back(at, end);
            at = end;
        }
        return;
    }
    // Cells are short, so a search for each costs more than one for all those in a block.
    const char *start = text.data(), *block = start, *const last = start + text.size();
    const auto cut_at = [&](const char* end) {
        cells_.emplace_back(start, end);
        start = end + 1;
    };
    for (; last - block >= std::ptrdiff_t{block_bytes}; block += block_bytes)
        for (auto bits = find_in_block(block, delimiter_); bits != 0; bits &= bits - 1)
            cut_at(block + std::countr_zero(bits));
    for (; block != last; ++block)
        if (*block == delimiter_) cut_at(block);
    cells_.emplace_back(start, last);
}

} // namespace cli
