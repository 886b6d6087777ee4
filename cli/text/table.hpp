// A table in delimited text, read once from top to bottom.
#pragma once

#include "text/row_parser.hpp"
#include "text/sample.hpp"

namespace cli {

class Table {
public:
    Table(InputFile file, const ReadSettings& settings);

    // Reads the next rows, and returns false at the end.
    bool read(Batch& batch, bool with_labels);

    // If gaps are allowed, a column that starts empty is among the variables of every batch. It
    // leaves them at the end unless it has come to hold numbers.
    const Columns& columns() const { return format_.columns; }

    const Names& notes() const { return notes_; }

private:
    void choose_columns(const Selection& selection);
    void check_comment(Index line, std::string_view text) const;
    bool gather_records();
    void parse_records(Batch& batch);
    void check_last_row() const;
    void settle_watched_columns();

    TextSettings settings_;
    int threads_;
    Records records_;
    Format format_;
    Names notes_;
    Index first_line_ = 0;
    std::deque<Row> sampled_; // rows of data that the sample took from records_
    std::vector<Tally> tallies_;

    // The records of one batch: their lines, and where each ends in the text.
    std::string text_;
    std::vector<std::pair<Index, std::size_t>> ends_;
    std::pair<Index, std::string> last_record_;
};

} // namespace cli
