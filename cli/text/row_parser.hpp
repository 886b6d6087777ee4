// Turns records into values, or says which cell is wrong. Each thread has its own parser.
#pragma once

#include "base/batch.hpp"
#include "base/columns.hpp"
#include "base/failure.hpp"
#include "text/cell.hpp"
#include "text/records.hpp"

namespace cli {

// All that is settled before the rows are read.
struct Format {
    char delimiter = ',';
    Decimal decimal = Decimal::unknown;
    Names na;
    Gaps gaps;
    Columns columns;
    std::vector<std::size_t> watched; // columns without numbers so far, whose cells are tallied

    [[noreturn]] void reject_gap(Index line, std::size_t column, std::string_view cell) const;
    [[noreturn]] void reject_word(Index line, std::size_t column, std::string_view cell) const;
};

struct Tally {
    Index numbers = 0, words = 0;
    Index first_word_line = 0;
    std::string first_word, first_word_file;

    void add(const Tally& later, const std::string& file);
};

class RowParser {
public:
    explicit RowParser(const Format& format);

    // Fills row `row` of the batch.
    void parse(const Record& record, Batch& batch, std::size_t row);

    const std::vector<Tally>& tallies() const { return tallies_; } // of the watched columns

private:
    std::span<const std::string_view> cells_of(const Record& record);
    double unusual_value(Index line, std::size_t column, std::string_view cell) const;
    void tally(Index line, std::span<const std::string_view> cells);

    const Format& format_;
    Splitter splitter_;
    std::vector<Tally> tallies_;
};

} // namespace cli
