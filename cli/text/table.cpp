#include "text/table.hpp"

#include <exception>

#include "base/failure.hpp"
#include "base/words.hpp"
#include "text/contents.hpp"
#include "text/delimiter.hpp"

namespace cli {
namespace {

constexpr std::size_t batch_bytes = 8 << 20;
constexpr int most_threads = 16; // beyond these, reading the file is the limit

} // namespace

Table::Table(InputFile file, const ReadSettings& settings)
    : settings_(settings.text),
      threads_(std::min(settings.threads > 0 ? settings.threads : prinax_default_threads(),
                        most_threads)),
      records_(std::move(file), settings.text) {
    Sample sample = take_sample(records_, settings_.na);
    format_.delimiter = records_.delimiter();
    format_.na = settings_.na;
    format_.gaps = settings.gaps;
    const Layout layout =
        find_layout(sample, format_.delimiter, settings_, settings.selection.model_names);
    const Rows body = Rows(sample.rows).subspan(layout.first_row);
    first_line_ = body[0].line;
    format_.columns = describe_columns(layout, body);
    choose_columns(settings.selection);
    format_.decimal = !settings_.decimal ? find_decimal(format_.columns, body, format_.delimiter)
                      : *settings_.decimal == ',' ? Decimal::comma
                                                  : Decimal::point;
    for (const Row& comment : sample.comments) check_comment(comment.line, comment.text);

    notes_ = {"text separated by " + delimiter_name(format_.delimiter)};
    if (format_.decimal == Decimal::comma) notes_.emplace_back("decimal commas");
    notes_.insert(notes_.end(), layout.notes.begin(), layout.notes.end());
    if (layout.names.empty()) notes_.emplace_back("no header");
    if (std::ranges::any_of(format_.columns.all, &Column::percent))
        notes_.emplace_back("1% as 0.01");
    std::ranges::move(std::span(sample.rows).subspan(layout.first_row),
                      std::back_inserter(sampled_));
}

void Table::choose_columns(const Selection& selection) {
    Columns& columns = format_.columns;
    assign_roles(columns, selection);
    const bool fitting = selection.model_columns == 0;
    const Column& first = columns.all[0];
    if (fitting && first.content == Content::counter && first.role == Role::variable &&
        selection.columns.empty() && columns.variables.size() > 1)
        reject("{} counts the rows, so it may not be data. --label {} sets it aside, and "
               "--columns : keeps it",
               columns.place(0), cited(first.name));

    for (std::size_t j = 0; fitting && j < columns.all.size(); ++j) {
        const Column& column = columns.all[j];
        if (column.role == Role::undecided || column.reason == "text") format_.watched.push_back(j);
        if (column.role == Role::undecided && format_.gaps.allowed) columns.variables.push_back(j);
    }
    if (fitting) std::ranges::sort(columns.variables);
    tallies_.resize(format_.watched.size());
}

// Where the first column is text, "#12,3.5,1.4" may be a row whose label starts with the mark.
void Table::check_comment(Index line, std::string_view text) const {
    const std::vector<Column>& all = format_.columns.all;
    text = trimmed(text);
    if (settings_.comment || line < first_line_ - 1 || all[0].role == Role::variable ||
        text.starts_with("# "))
        return;
    Splitter splitter(format_.delimiter);
    const Row row(line, text, splitter, settings_.na);
    if (row.fits(all.size()) && row.count(Kind::number) > 0)
        reject("line {} could be a comment or a row: {}. Say --comment '#' for the first, or "
               "--comment '' for the second",
               line, cited(text));
}

bool Table::gather_records() {
    text_.clear();
    ends_.clear();
    const auto add = [&](Index line, std::string_view text) {
        text_ += text;
        ends_.emplace_back(line, text_.size());
    };
    const Index rows = batch_rows(format_.columns.all.size());
    while (std::ssize(ends_) < rows && text_.size() < batch_bytes)
        if (!sampled_.empty()) {
            add(sampled_.front().line, sampled_.front().text);
            sampled_.pop_front();
        } else if (const auto record = records_.next(); !record) {
            break;
        } else if (record->comment) {
            check_comment(record->line, record->text);
        } else {
            add(record->line, record->text);
        }
    return !ends_.empty();
}

// Each thread takes a run of records. The earliest error is the one reported.
void Table::parse_records(Batch& batch) {
    const auto record = [&](std::size_t i) {
        const std::size_t start = i == 0 ? 0 : ends_[i - 1].second;
        return Record{ends_[i].first,
                      std::string_view(text_).substr(start, ends_[i].second - start), false};
    };
    const int parts = text_.size() < (1 << 16) ? 1 : threads_;
    std::vector<std::exception_ptr> errors(parts);
    std::vector<std::vector<Tally>> tallies(parts);
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; ++part) try {
            RowParser parser(format_);
            const std::size_t end = ends_.size() * (part + 1) / parts;
            for (std::size_t i = ends_.size() * part / parts; i < end; ++i)
                parser.parse(record(i), batch, i);
            tallies[part] = parser.tallies();
        } catch (...) {
            errors[part] = std::current_exception();
        }
    for (int part = 0; part < parts; ++part) {
        if (errors[part]) std::rethrow_exception(errors[part]);
        for (std::size_t w = 0; w < tallies_.size(); ++w) tallies_[w].add(tallies[part][w]);
    }
    const Record last = record(ends_.size() - 1);
    last_record_ = {last.line, std::string(last.text)};
}

void Table::check_last_row() const {
    if (settings_.footer) return;
    Splitter splitter(format_.delimiter);
    const Row row(last_record_.first, last_record_.second, splitter, settings_.na);
    const auto word = std::ranges::find(row.kinds, Kind::word);
    if (word == row.kinds.end()) return;
    const std::string& label = row.cells[word - row.kinds.begin()];
    if (is_among(lower_case(label.substr(0, label.find(':'))),
                 {"total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt"}))
        reject("line {}, the last, looks like a summary of the others: {}. --footer 1 leaves it "
               "out, and --footer 0 keeps it",
               row.line, cited(row.text));
}

void Table::settle_watched_columns() {
    for (std::size_t w = 0; w < tallies_.size(); ++w) {
        const Tally& tally = tallies_[w];
        const std::size_t j = format_.watched[w];
        Column& column = format_.columns.all[j];
        if (tally.words > tally.numbers) {
            column.reason = "text";
        } else if (tally.words > 0) {
            format_.reject_word(tally.first_word_line, j, tally.first_word);
        } else if (tally.numbers > 0) {
            if (!format_.gaps.allowed) format_.reject_gap(first_line_, j, "");
            column.role = Role::variable;
        }
    }
    std::erase_if(format_.columns.variables,
                  [&](std::size_t j) { return format_.columns.all[j].role != Role::variable; });
}

bool Table::read(Batch& batch, bool with_labels) {
    if (!gather_records()) {
        check_last_row();
        settle_watched_columns();
        return false;
    }
    const Columns& columns = format_.columns;
    const std::size_t rows = ends_.size();
    batch.rows = static_cast<Index>(rows);
    batch.values.resize(rows * columns.variables.size());
    batch.weights.resize(columns.weight ? rows : 0);
    batch.labels.resize(with_labels ? rows * columns.labels.size() : 0);
    parse_records(batch);
    return true;
}

} // namespace cli
