#include "text/table.hpp"

#include <exception>

#include "base/container.hpp"
#include "base/coordinates.hpp"
#include "base/words.hpp"
#include "text/contents.hpp"
#include "text/delimiter.hpp"
#include "text/watched_columns.hpp"

namespace cli {
namespace {

constexpr std::size_t batch_bytes = 8 << 20;
constexpr int most_threads = 16; // beyond these, reading the file is the limit

Names notes_on(const Format& format, const Layout& layout) {
    Names notes = {"text separated by " + delimiter_name(format.delimiter)};
    if (format.decimal == Decimal::comma) notes.emplace_back("decimal commas");
    notes.insert(notes.end(), layout.notes.begin(), layout.notes.end());
    if (layout.names.empty()) notes.emplace_back("no header");
    if (std::ranges::any_of(format.columns.all, &Column::percent)) notes.emplace_back("1% as 0.01");
    return notes;
}

} // namespace

Table::Table(InputFile file, const ReadSettings& settings)
    : settings_(settings),
      threads_(std::min(settings.threads > 0 ? settings.threads : prinax_default_threads(),
                        most_threads)),
      exclusions_(settings.selection.exclude_rows) {
    format_.na = settings.text.na;
    format_.gaps = settings.gaps;
    start_file(std::move(file));
}

Names Table::notes() const {
    Names notes = notes_;
    if (comments_ > 0) notes.push_back(counted(comments_, "comment line") + " skipped");
    if (exclusions_.count() > 0) notes.push_back(counted(exclusions_.count(), "row") + " excluded");
    return notes;
}

Row Table::row_of(const Record& record) const {
    Splitter splitter(format_.delimiter);
    return {record.line, record.text, splitter, format_.na};
}

Record Table::record_at(std::size_t entry) const {
    const std::size_t start = entry == 0 ? 0 : entries_[entry - 1].end;
    return {entries_[entry].line,
            std::string_view(text_).substr(start, entries_[entry].end - start), false};
}

// Each file has its own layout and spelling. The first settles the columns.
void Table::start_file(InputFile file) {
    const TextSettings& text = settings_.text;
    format_.delimiter = records_.emplace(std::move(file), text).delimiter();
    Sample sample = take_sample(*records_, text.na);
    Names expected = file_ == 0 ? settings_.selection.model_names : header_;
    std::erase(expected, "");
    const Layout layout = find_layout(sample, format_.delimiter, text, expected);
    const Rows body = Rows(sample.rows).subspan(layout.first_row);
    if (file_ == 0)
        choose_columns(layout, body);
    else
        match_columns(layout);
    format_.decimal = !text.decimal          ? find_decimal(columns(), body, format_.delimiter)
                      : *text.decimal == ',' ? Decimal::comma
                                             : Decimal::point;
    if (file_ == 0) notes_ = notes_on(format_, layout);

    const Index above = layout.first_row == 0 ? 0 : sample.rows[layout.first_row - 1].line;
    for (const Row& comment : sample.comments)
        if (comment.line > above) pass_comment(comment);
    std::ranges::move(std::span(sample.rows).subspan(layout.first_row),
                      std::back_inserter(sampled_));
    taken_ = 0;
    odd_labels_ = {};
    last_record_ = {};
}

void Table::choose_columns(const Layout& layout, Rows body) {
    header_ = layout.names;
    first_line_ = body[0].line;
    Columns& columns = format_.columns = describe_columns(layout, body);
    assign_roles(columns, settings_.selection);
    ask_about_suspects(columns, settings_.selection);
    if (settings_.selection.model_columns == 0) watch_columns(format_);
    tallies_.resize(format_.watched.size());
}

// A later file may go without the header, as the pieces of a split file do.
void Table::match_columns(const Layout& layout) const {
    if (layout.width != columns().all.size())
        reject("it has {}, but the first file has {}",
               counted(static_cast<Index>(layout.width), "column"), columns().all.size());
    if (layout.names.empty() || layout.names == header_) return;
    if (header_.empty()) reject("it has a header, but the first file has none");
    const auto [own, first] = std::ranges::mismatch(layout.names, header_);
    reject("its column {} is {}, but the first file's is {}", own - layout.names.begin() + 1,
           cited(*own), cited(*first));
}

void Table::pass_comment(const Row& comment) {
    if (settings_.text.comments.empty()) ask_about_comment(comment, columns());
    comments_ += comment.line > first_line_ || file_ > 0;
}

bool Table::gather_records() {
    text_.clear();
    entries_.clear();
    const auto add = [&](Index line, std::string_view text) {
        ++taken_;
        if (exclusions_.removes(text, format_)) return;
        text_ += text;
        entries_.push_back({line, taken_ - 1, text_.size()});
    };
    const Index rows = batch_rows(columns().all.size());
    while (std::ssize(entries_) < rows && text_.size() < batch_bytes)
        if (!sampled_.empty()) {
            add(sampled_.front().line, sampled_.front().text);
            sampled_.pop_front();
        } else if (const auto record = records_->next(); !record) {
            break;
        } else if (record->comment) {
            pass_comment(row_of(*record));
        } else {
            add(record->line, record->text);
        }
    return !entries_.empty();
}

// Each thread takes a run of records. The earliest error is the one reported.
void Table::parse_records(Batch& batch) {
    struct Part {
        std::vector<Tally> tallies;
        std::exception_ptr error;
        std::size_t failed_entry = 0;
    };
    const int count = text_.size() < (1 << 16) ? 1 : threads_;
    std::vector<Part> parts(count);
#pragma omp parallel for num_threads(count)
    for (int part = 0; part < count; ++part) {
        std::size_t i = entries_.size() * part / count;
        try {
            RowParser parser(format_);
            for (; i < entries_.size() * (part + 1) / count; ++i)
                parser.parse(record_at(i), batch, i);
            parts[part].tallies = parser.tallies();
        } catch (...) {
            parts[part] = {{}, std::current_exception(), i};
        }
    }
    for (const Part& part : parts) try {
            if (part.error) std::rethrow_exception(part.error);
            for (std::size_t w = 0; w < tallies_.size(); ++w)
                tallies_[w].add(part.tallies[w], file_name());
        } catch (const BadInput& fault) {
            reject_record(part.failed_entry, fault);
        }
}

// If the table may end above the record, the advice needs the number of records from there on.
void Table::reject_record(std::size_t entry, const BadInput& fault) {
    const Row row = row_of(record_at(entry));
    const bool is_note = looks_like_a_note(row, columns());
    const bool is_cut_short = row.cells.size() < columns().all.size();
    Index rest = taken_ - entries_[entry].ordinal + std::ssize(sampled_);
    while (is_note || (is_cut_short && rest == 1))
        if (const auto record = records_->next())
            rest += record->comment ? 0 : 1;
        else
            reject("{}. If the table ends above this line, say --footer {}", fault.what(),
                   rest + settings_.text.footer.value_or(0));
    throw fault;
}

bool Table::read_from_file(Batch& batch) {
    const auto footer = settings_.text.footer;
    if (!gather_records()) {
        if (settings_.selection.all_rows) return false;
        if (footer != 0)
            ask_about_last_row(row_of({last_record_.first, last_record_.second, false}),
                               footer.value_or(0));
        if (footer != 0 && !settings_.transpose && settings_.selection.model_columns == 0)
            odd_labels_.ask("--exclude-row");
        return false;
    }
    const std::size_t rows = entries_.size(), p = columns().variables.size();
    const std::vector<std::size_t>& labels = columns().labels;
    batch.first = rows_;
    rows_ += batch.rows = static_cast<Index>(rows);
    batch.values.resize(rows * p);
    batch.weights.resize(columns().weight ? rows : 0);
    batch.labels.resize(rows * labels.size());
    parse_records(batch);

    const Record last = record_at(rows - 1);
    last_record_ = {last.line, std::string(last.text)};
    const std::size_t leftmost = std::ranges::min_element(labels) - labels.begin();
    for (std::size_t i = 0; i < rows && !labels.empty(); ++i)
        if (std::ranges::any_of(std::span(batch.values).subspan(i * p, p),
                                [](double x) { return !std::isnan(x); }))
            odd_labels_.add(batch.labels[i * labels.size() + leftmost]);
    return true;
}

bool Table::read(Batch& batch) {
    while (!blaming(file_name(), [&] { return read_from_file(batch); })) {
        if (file_ + 1 < settings_.paths.size()) {
            const std::string& path = settings_.paths[++file_];
            blaming(file_name(), [&] { start_file(open_part(path, Container::text)); });
            continue;
        }
        exclusions_.check_all_were_met();
        if (rows_ == 0) reject("--exclude-row leaves no row");
        settle_watched_columns(format_, tallies_, shown_name(settings_.paths[0]), first_line_);
        return false;
    }
    return true;
}

} // namespace cli
