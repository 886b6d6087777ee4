#include "text/layout.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "base/coordinates.hpp"
#include "base/failure.hpp"
#include "base/words.hpp"
#include "text/numeric_header.hpp"

namespace cli {
namespace {

// The width of the rows that hold the most numbers, less the columns that a trailing delimiter
// makes.
std::size_t find_width(Rows rows) {
    std::map<std::size_t, Index> numbers;
    for (const Row& row : rows) numbers[row.cells.size()] += row.count(Kind::number);
    std::size_t usual = rows.back().cells.size(), width = 0;
    for (const auto& [cells, count] : numbers)
        if (count > numbers[usual]) usual = cells;
    if (numbers[usual] == 0) {
        if (rows.back().cells.empty()) reject_open_quote(rows.back().line);
        if (rows.size() == 1) reject("it has no rows of data below {}", cited(rows[0].text));
        reject("no cell is a plain number, as in line {}: {}. If the delimiter is unusual, name it "
               "with --delimiter",
               rows[1].line, cited(rows[1].text));
    }
    for (const Row& row : rows)
        if (row.cells.size() + 1 >= usual) width = std::max(width, std::min(row.filled(), usual));
    return width;
}

bool is_unit(std::string_view cell) {
    return (cell.starts_with('(') && cell.ends_with(')')) ||
           (cell.starts_with('[') && cell.ends_with(']')) || cell.starts_with("°") ||
           (cell.find('/') != std::string_view::npos && cell.size() <= 8 &&
            !cell.starts_with('#')) ||
           is_among(lower_case(cell),
                    {"%", "m",  "cm", "mm", "µm", "um",  "nm",  "km",  "g",    "kg",   "mg",
                     "l", "ml", "s",  "ms", "h",  "min", "k",   "pa",  "kpa",  "hpa",  "bar",
                     "v", "mv", "hz", "w",  "kw", "ppm", "ppb", "usd", "unit", "units"});
}

class LayoutFinder {
public:
    LayoutFinder(const Sample& sample, char delimiter, const TextSettings& settings)
        : rows_(sample.rows), comments_(sample.comments), delimiter_(delimiter),
          settings_(settings), width_(find_width(rows_)) {
        std::vector<Index> balance(width_), numbers(width_);
        for (const Row& row : rows_)
            for (std::size_t j = 0; j < (row.fits(width_) ? width_ : 0); ++j) {
                numbers[j] += row.kinds[j] == Kind::number;
                balance[j] += row.kinds[j] == Kind::number ? 2 : row.kinds[j] == Kind::gap ? 0 : -1;
            }
        for (std::size_t j = 0; j < width_; ++j)
            if (numbers[j] > 0 && balance[j] >= 0) numeric_.push_back(j);
        while (solid_ < rows_.size() && !is_solid(rows_[solid_])) ++solid_;
    }

    Layout find(const Names& expected_names) {
        layout_.width = width_;
        if (settings_.header == false) return layout_;
        auto header = row_holding(expected_names);
        if (!header) header = row_of_words();
        const std::size_t top = header ? *header : first_full_row();
        if (!header && (settings_.header || is_numeric_header(top))) header = top;
        pass_titles(top, header.has_value());
        if (header)
            take_header(*header);
        else
            take_commented_header();
        return layout_;
    }

private:
    // R leaves the column of row names out of the header.
    bool is_one_short(const Row& row) const { return row.cells.size() + 1 == width_; }

    bool is_title(const Row& row) const {
        return width_ > 1 && row.filled() == 1 && row.kinds[0] != Kind::number;
    }

    // The row's cells of these kinds, over the columns of numbers.
    std::vector<std::string_view> cells(const Row& row, std::initializer_list<Kind> kinds) const {
        const std::size_t shift = is_one_short(row) ? 1 : 0;
        std::vector<std::string_view> found;
        for (const std::size_t j : numeric_)
            if (j >= shift && j - shift < row.cells.size() &&
                std::ranges::count(kinds, row.kinds[j - shift]) > 0)
                found.emplace_back(row.cells[j - shift]);
        return found;
    }
    auto words(const Row& row) const { return cells(row, {Kind::word, Kind::quantity}); }
    auto numbers(const Row& row) const { return cells(row, {Kind::number}); }

    bool is_solid(const Row& row) const {
        return row.fits(width_) && 2 * numbers(row).size() > numeric_.size();
    }

    Rows below(std::size_t row) const { return rows_.subspan(row + 1); }

    bool first_column_names_rows(Rows body) const {
        const std::vector<double> first = numbers_in(body, 0);
        return body.empty() || first.size() < body.size() || body[0].text.starts_with('"') ||
               (are_whole(first) && are_rising(first));
    }

    std::optional<std::size_t> row_holding(const Names& names) const {
        for (std::size_t i = 0; !names.empty() && i <= solid_ && i < rows_.size(); ++i) {
            const Row& row = rows_[i];
            const std::unordered_set<std::string_view> held(row.cells.begin(), row.cells.end());
            if ((row.fits(width_) || is_one_short(row)) &&
                std::ranges::all_of(names, [&](const auto& name) { return held.contains(name); }))
                return i;
        }
        return {};
    }

    // Of the rows of words above the numbers, the one that tells the most columns apart. In a tie
    // the upper one wins, unless a blank line follows it.
    std::optional<std::size_t> row_of_words() const {
        std::optional<std::size_t> best;
        std::size_t best_score = 0;
        for (std::size_t i = 0; i < solid_; ++i) {
            const Row& row = rows_[i];
            const bool full = row.fits(width_);
            const auto names = words(row);
            if (!(full || is_one_short(row)) || names.size() <= numbers(row).size() ||
                2 * names.size() < numeric_.size() ||
                (is_title(row) && (full || numeric_.size() > 1) && !row.text.starts_with('"')))
                continue;
            const std::size_t score =
                2 * std::unordered_set<std::string_view>(names.begin(), names.end()).size() + full;
            if (score > best_score || (score == best_score && row.line > rows_[i - 1].line + 1)) {
                best = i;
                best_score = score;
            }
        }
        return best;
    }

    std::size_t first_full_row() const {
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const Row& row = rows_[i];
            const bool may_head = is_one_short(row) && (settings_.header || row.text[0] == '"');
            if ((row.fits(width_) || may_head) && !is_title(row)) return i;
        }
        return 0;
    }

    bool is_numeric_header(std::size_t top) const {
        const Row& row = rows_[top];
        if (!row.fits(width_)) return is_one_short(row) && first_column_names_rows(below(top));
        const bool has_blank_corner = row.cells[0].empty() && !below(top).empty() &&
                                      first_column_names_rows(below(top)) &&
                                      std::ranges::none_of(below(top), [](const Row& other) {
                                          return other.kinds.empty() || other.kinds[0] == Kind::gap;
                                      });
        const Verdict verdict = judge_numbers(row, below(top), numeric_);
        const auto strays = words(row);
        if (verdict == Verdict::header ||
            (verdict == Verdict::unclear && (has_blank_corner || !strays.empty())))
            return true;
        if (verdict == Verdict::unclear || has_blank_corner)
            reject("line {} could be column names or a row of data: {}. Say which with --header or "
                   "--no-header",
                   row.line, cited(row.text));
        if (!strays.empty())
            reject("line {} has {} among its numbers. If it holds column names, say --header; "
                   "if it is a title, --skip {}",
                   row.line, cited(strays[0]), row.line);
        return false;
    }

    // Where the longest run of solid rows starts.
    std::size_t longest_run() const {
        std::size_t best = 0, best_length = 0, length = 0;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            length = is_solid(rows_[i]) ? length + 1 : 0;
            if (length > best_length) best = i + 1 - (best_length = length);
        }
        return best;
    }

    // The flags that pass over the lines up to `last_title`. A long preamble may have a few lines
    // that look like rows, and then goes on to the longest run of them, or to its header.
    std::string flags_to_pass(Index last_title) const {
        Rows above = rows_.first(longest_run());
        const auto solid =
            std::ranges::count_if(above, [&](const Row& row) { return is_solid(row); });
        if (above.empty() || 2 * solid >= std::ssize(above))
            return fmt::format("--skip {}", last_title);

        const auto mark_of = [](const Row& row) { return trimmed(row.text).substr(0, 1); };
        const auto is_marked = [&](const Row& row) {
            return is_among(mark_of(row), {"%", "@", "!", ";", "*", "/"});
        };
        const Row& last = above.back();
        if (above.size() > 1 && !is_marked(last) && last.fits(width_) && numbers(last).empty() &&
            words(last).size() == numeric_.size() && width_ > 1)
            above = above.first(above.size() - 1);
        if (!std::ranges::all_of(above, is_marked))
            return fmt::format("--skip {}", above.back().line);
        std::set<std::string_view> marks;
        for (const Row& row : above) marks.insert(mark_of(row));
        for (const Row& row : comments_) marks.insert(comment_mark(row.text, settings_));
        std::string flags;
        for (const std::string_view mark : marks)
            flags += (flags.empty() ? "--comment " : " --comment ") + as_argument(mark);
        return flags;
    }

    [[noreturn]] void reject_misfit(const Row& row, Index last_title) const {
        if (row.cells.empty()) reject_open_quote(row.line);
        const bool may_be_cut = delimiter_ == ',' &&
                                row.count(Kind::word) * 2 >= std::ssize(row.cells) &&
                                row.cells.size() < width_ && width_ <= 2 * row.cells.size();
        reject("line {} has {}, but the rows below have {}: {}. If the table starts lower down, "
               "say {}{}",
               row.line, counted(std::ssize(row.cells), "cell"), width_, cited(row.text),
               flags_to_pass(last_title), may_be_cut ? "; decimal commas need quotes" : "");
    }

    // Lines above the table are titles, unless they could be damaged rows or a header.
    void pass_titles(std::size_t top, bool headed) {
        for (const Row& row : rows_.first(top)) {
            const Index count = row.count(Kind::number);
            const bool like_data = count > 0 && (headed ? row.count(Kind::word) == 0
                                                        : 2 * count >= std::ssize(numeric_));
            const bool like_header = !headed && &row == &rows_[top - 1] &&
                                     (delimiter_ == ',' && width_ == 2 ? row.cells.size() == 1
                                      : delimiter_ != ' '              ? row.filled() > 1
                                                                       : false);
            if (like_data || like_header || row.cells.empty())
                reject_misfit(row, rows_[top - 1].line);
        }
        layout_.first_row = top;
        if (top > 0)
            layout_.notes.push_back(counted(static_cast<Index>(top), "title line") + " skipped");
    }

    void take_header(std::size_t header) {
        const Row& row = rows_[header];
        layout_.notes.push_back(fmt::format("header on line {}", row.line));
        layout_.first_row = header + 1;
        const auto check_fit = [&](std::size_t i) {
            if (i < solid_ && solid_ < rows_.size() && !rows_[i].fits(width_))
                reject_misfit(rows_[i], rows_[solid_].line - 1);
        };
        for (std::size_t i = header + 2; i < solid_; ++i) check_fit(i);
        if (!below(header).empty()) pass_units(header + 1);
        check_fit(layout_.first_row);

        layout_.names = row.cells;
        if (is_one_short(row)) {
            if (!settings_.header && !first_column_names_rows(rows_.subspan(layout_.first_row)))
                reject("line {} names {}, but the rows below have {}. If the first holds row "
                       "names, say --header; if the line is a title, --skip {}",
                       row.line, counted(std::ssize(row.cells), "column"), width_, row.line);
            layout_.names.emplace(layout_.names.begin());
        }
        layout_.names.resize(width_);
    }

    void pass_units(std::size_t second) {
        const Row& row = rows_[second];
        const auto units = words(row);
        const bool all_words = !units.empty() && numbers(row).empty();
        if (settings_.units || (all_words && std::ranges::all_of(units, is_unit))) {
            layout_.notes.push_back(fmt::format("units on line {}", row.line));
            ++layout_.first_row;
        } else if (all_words && units.size() > 1) {
            reject("line {} has no numbers: {}. If it belongs to the header, say --units; if it is "
                   "the header, --skip {}; if these words mark gaps, --na {}",
                   row.line, cited(row.text), row.line - 1, as_argument(units[0]));
        } else if (!settings_.header && numeric_.size() >= 8 &&
                   judge_numbers(row, below(second), numeric_) == Verdict::header) {
            reject("line {} could belong to the header or be a row of data: {}. Say --units for "
                   "the first, or --header for the second",
                   row.line, cited(row.text));
        }
    }

    // numpy.savetxt writes the header as a comment.
    void take_commented_header() {
        const Index line = rows_[layout_.first_row].line - 1;
        const auto comment = std::ranges::find(comments_, line, &Row::line);
        if (comment == comments_.end()) return;
        const std::string_view mark = comment_mark(comment->text, settings_);
        if (mark == "@") return; // Grace's commands, whose last is a legend
        Splitter splitter(delimiter_);
        const Row row(line, trimmed(comment->text).substr(mark.size()), splitter, settings_.na);
        if (width_ == 1 || row.filled() != width_ || words(row).size() != numeric_.size()) return;
        layout_.names.assign(row.cells.begin(), row.cells.begin() + static_cast<Index>(width_));
        layout_.notes.push_back(fmt::format("header on line {}", line));
    }

    Rows rows_, comments_;
    char delimiter_;
    const TextSettings& settings_;
    std::size_t width_;
    std::vector<std::size_t> numeric_; // the columns that mostly hold numbers
    std::size_t solid_ = 0;            // the first row that mostly holds numbers
    Layout layout_;
};

} // namespace

Layout find_layout(const Sample& sample, char delimiter, const TextSettings& settings,
                   const Names& expected_names) {
    if (sample.rows.empty() && sample.comments.empty()) reject("it is empty");
    if (sample.rows.empty())
        reject("it holds only comments. If these lines are rows, say --comment ''");
    Layout layout = LayoutFinder(sample, delimiter, settings).find(expected_names);
    if (layout.first_row >= sample.rows.size()) reject("it has no rows of data below its header");
    return layout;
}

} // namespace cli
