// A table in delimited text, in one file or several, read once from top to bottom.
#pragma once

#include "text/doubts.hpp"
#include "text/exclusions.hpp"
#include "text/layout.hpp"

namespace cli {

class Table {
public:
    // `file` is the first of the settings' paths.
    Table(InputFile file, const ReadSettings& settings);

    // Reads the next rows, and returns false at the end.
    bool read(Batch& batch);

    // If gaps are allowed, a column that starts empty is among the variables of every batch. It
    // leaves them at the end unless it has come to hold numbers.
    const Columns& columns() const { return format_.columns; }

    Names notes() const;

private:
    // A record of the batch: where it starts in the file, how many came before it there, and where
    // it ends in text_.
    struct Entry {
        Index line, ordinal;
        std::size_t end;
    };

    std::string file_name() const { return shown_name(settings_.paths[file_]); }
    Row row_of(const Record& record) const;
    Record record_at(std::size_t entry) const;

    void start_file(InputFile file);
    void choose_columns(const Layout& layout, Rows body);
    void match_columns(const Layout& layout) const;
    void pass_comment(const Row& comment);
    bool gather_records();
    void parse_records(Batch& batch);
    [[noreturn]] void reject_record(std::size_t entry, const BadInput& fault);
    bool read_from_file(Batch& batch);

    ReadSettings settings_;
    int threads_;
    Format format_;
    Names header_, notes_; // of the first file
    std::vector<Tally> tallies_;
    Index first_line_ = 0, rows_ = 0, comments_ = 0;
    Exclusions exclusions_;

    // The file in hand.
    std::size_t file_ = 0;
    std::optional<Records> records_;
    std::deque<Row> sampled_; // rows of data that the sample took from records_
    Index taken_ = 0;
    OddLabels odd_labels_;
    std::pair<Index, std::string> last_record_;

    std::string text_;
    std::vector<Entry> entries_;
};

} // namespace cli
