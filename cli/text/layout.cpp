#include "text/layout.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/coordinates.hpp"
#include "base/failure.hpp"
#include "base/words.hpp"
#include "text/misfit.hpp"
#include "text/numeric_header.hpp"
#include "text/shape.hpp"

namespace cli {
namespace {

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
        : sample_(sample), rows_(sample.rows), shape_(rows_), delimiter_(delimiter),
          settings_(settings) {}

    Layout find(const Names& expected_names) {
        layout_.width = shape_.width;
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
    bool is_title(const Row& row) const {
        return shape_.width > 1 && row.filled() == 1 && row.kinds[0] != Kind::number;
    }

    Rows below(std::size_t row) const { return rows_.subspan(row + 1); }

    bool first_column_names_rows(Rows body) const {
        const std::vector<double> first = numbers_in(body, 0);
        return body.empty() || first.size() < body.size() || body[0].text.starts_with('"') ||
               (are_whole(first) && are_rising(first));
    }

    std::optional<std::size_t> row_holding(const Names& names) const {
        for (std::size_t i = 0; !names.empty() && i <= shape_.first_solid && i < rows_.size();
             ++i) {
            const Row& row = rows_[i];
            const std::unordered_set<std::string_view> held(row.cells.begin(), row.cells.end());
            if ((row.fits(shape_.width) || shape_.is_one_short(row)) &&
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
        for (std::size_t i = 0; i < shape_.first_solid; ++i) {
            const Row& row = rows_[i];
            const bool full = row.fits(shape_.width);
            const auto names = shape_.words(row);
            if (!(full || shape_.is_one_short(row)) || names.size() <= shape_.numbers(row).size() ||
                2 * names.size() < shape_.numeric.size() ||
                (is_title(row) && (full || shape_.numeric.size() > 1) &&
                 !row.text.starts_with('"')))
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
            const bool may_head =
                shape_.is_one_short(row) && (settings_.header || row.text[0] == '"');
            if ((row.fits(shape_.width) || may_head) && !is_title(row)) return i;
        }
        return 0;
    }

    bool is_numeric_header(std::size_t top) const {
        const Row& row = rows_[top];
        if (!row.fits(shape_.width))
            return shape_.is_one_short(row) && first_column_names_rows(below(top));
        const bool has_blank_corner = row.cells[0].empty() && !below(top).empty() &&
                                      first_column_names_rows(below(top)) &&
                                      std::ranges::none_of(below(top), [](const Row& other) {
                                          return other.kinds.empty() || other.kinds[0] == Kind::gap;
                                      });
        const Verdict verdict = judge_numbers(row, below(top), shape_.numeric);
        const auto strays = shape_.words(row);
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

    // Lines above the table are titles, unless they could be damaged rows or a header.
    void pass_titles(std::size_t top, bool headed) {
        for (const Row& row : rows_.first(top)) {
            const Index count = row.count(Kind::number);
            const bool like_data = count > 0 && (headed ? row.count(Kind::word) == 0
                                                        : 2 * count >= std::ssize(shape_.numeric));
            const bool like_header = !headed && &row == &rows_[top - 1] &&
                                     (delimiter_ == ',' && shape_.width == 2 ? row.cells.size() == 1
                                      : delimiter_ != ' '                    ? row.filled() > 1
                                                                             : false);
            if (like_data || like_header || row.cells.empty())
                reject_misfit(row, rows_[top - 1].line, sample_, delimiter_, settings_);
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
            if (i < shape_.first_solid && shape_.first_solid < rows_.size() &&
                !rows_[i].fits(shape_.width))
                reject_misfit(rows_[i], rows_[shape_.first_solid].line - 1, sample_, delimiter_,
                              settings_);
        };
        for (std::size_t i = header + 2; i < shape_.first_solid; ++i) check_fit(i);
        if (!below(header).empty()) pass_units(header + 1);
        check_fit(layout_.first_row);

        layout_.names = row.cells;
        if (shape_.is_one_short(row)) {
            if (!settings_.header && !first_column_names_rows(rows_.subspan(layout_.first_row)))
                reject("line {} names {}, but the rows below have {}. If the first holds row "
                       "names, say --header; if the line is a title, --skip {}",
                       row.line, counted(std::ssize(row.cells), "column"), shape_.width, row.line);
            layout_.names.emplace(layout_.names.begin());
        }
        layout_.names.resize(shape_.width);
    }

    void pass_units(std::size_t second) {
        const Row& row = rows_[second];
        const auto units = shape_.words(row);
        const bool all_words = !units.empty() && shape_.numbers(row).empty();
        if (settings_.units || (all_words && std::ranges::all_of(units, is_unit))) {
            layout_.notes.push_back(fmt::format("units on line {}", row.line));
            ++layout_.first_row;
        } else if (all_words && units.size() > 1) {
            reject("line {} has no numbers: {}. If it belongs to the header, say --units; if it is "
                   "the header, --skip {}; if these words mark gaps, --na {}",
                   row.line, cited(row.text), row.line - 1, as_argument(units[0]));
        } else if (!settings_.header && shape_.numeric.size() >= 8 &&
                   judge_numbers(row, below(second), shape_.numeric) == Verdict::header) {
            reject("line {} could belong to the header or be a row of data: {}. Say --units for "
                   "the first, or --header for the second",
                   row.line, cited(row.text));
        }
    }

    // numpy.savetxt writes the header as a comment.
    void take_commented_header() {
        const Index line = rows_[layout_.first_row].line - 1;
        const auto comment = std::ranges::find(sample_.comments, line, &Row::line);
        if (comment == sample_.comments.end()) return;
        const std::string_view mark = comment_mark(comment->text, settings_);
        if (mark == "@") return; // Grace's commands, whose last is a legend
        Splitter splitter(delimiter_);
        const Row row(line, trimmed(comment->text).substr(mark.size()), splitter, settings_.na);
        if (shape_.width == 1 || row.filled() != shape_.width ||
            shape_.words(row).size() != shape_.numeric.size())
            return;
        layout_.names.assign(row.cells.begin(),
                             row.cells.begin() + static_cast<Index>(shape_.width));
        layout_.notes.push_back(fmt::format("header on line {}", line));
    }

    const Sample& sample_;
    Rows rows_;
    Shape shape_;
    char delimiter_;
    const TextSettings& settings_;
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
