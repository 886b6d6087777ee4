#include "text/doubts.hpp"

#include <set>

#include "base/failure.hpp"
#include "base/words.hpp"

namespace cli {
namespace {

constexpr std::size_t most_odd_labels = 4; // more are a kind of their own

} // namespace

void ask_about_comment(const Row& comment, const Columns& columns) {
    if (columns.all[0].role == Role::variable || !comment.fits(columns.all.size()) ||
        comment.cells[0].starts_with("# "))
        return;
    const auto holds = [&](Kind kind) {
        return std::ranges::any_of(columns.variables,
                                   [&](std::size_t j) { return comment.kinds[j] == kind; });
    };
    if (holds(Kind::number) && !holds(Kind::word))
        reject("line {} could be a row or a comment: {}. Say --comment '' for the first, or "
               "--comment '#' for the second",
               comment.line, cited(comment.text));
}

void ask_about_last_row(const Row& row, Index footer) {
    const auto word = std::ranges::find(row.kinds, Kind::word);
    if (word == row.kinds.end()) return;
    const std::string& label = row.cells[word - row.kinds.begin()];
    if (is_among(lower_case(label.substr(0, label.find(':'))),
                 {"total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt"}))
        reject("line {}, the last, looks like a summary of the others: {}. --footer {} leaves it "
               "out, and --all-rows keeps it",
               row.line, cited(row.text), footer + 1);
}

bool looks_like_a_note(const Row& row, const Columns& columns) {
    const Index words = row.count(Kind::word);
    if (!row.fits(columns.all.size()))
        return words > 0 && (2 * row.count(Kind::number) < std::ssize(columns.variables) ||
                             words > std::ssize(columns.all) - std::ssize(columns.variables));
    const auto is_number = [&](std::size_t j) { return row.kinds[j] == Kind::number; };
    const auto is_word = [&](std::size_t j) { return row.kinds[j] == Kind::word; };
    return words > 0 && std::ranges::none_of(columns.variables, is_number) &&
           (row.filled() == 1 || std::ranges::any_of(columns.variables, is_word));
}

void OddLabels::add(const std::string& label) {
    if (odd_.size() > most_odd_labels) return;
    if (std::ranges::any_of(label, is_digit)) {
        if (others_++ == 0) example_ = label;
    } else if (kind_of(label, {}) != Kind::gap) {
        odd_.push_back(label);
    }
}

// A label that repeats names a group, and not an odd row.
void OddLabels::ask(std::string_view flag) const {
    const std::size_t count = odd_.size();
    if (count == 0 || count > most_odd_labels || others_ < 3 + count ||
        std::set(odd_.begin(), odd_.end()).size() < count)
        return;
    std::string flags;
    for (const std::string& label : odd_) flags += fmt::format("{} {} ", flag, as_argument(label));
    reject("the {0} {1} unlike all the others, such as {2}, so {3} may not be data. {4}leaves {5} "
           "out, and --all-rows keeps {5}",
           count == 1 ? "label " + cited(odd_[0]) : "labels " + listed(odd_, count),
           count == 1 ? "is" : "are", cited(example_), count == 1 ? "its row" : "their rows", flags,
           count == 1 ? "it" : "them");
}

} // namespace cli
