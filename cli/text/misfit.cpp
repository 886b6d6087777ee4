#include "text/misfit.hpp"

#include <algorithm>
#include <set>

#include "base/failure.hpp"
#include "base/words.hpp"
#include "text/shape.hpp"

namespace cli {
namespace {

// Where the longest run of solid rows starts.
std::size_t longest_run(Rows rows, const Shape& shape) {
    std::size_t best = 0, best_length = 0, length = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        length = shape.is_solid(rows[i]) ? length + 1 : 0;
        if (length > best_length) best = i + 1 - (best_length = length);
    }
    return best;
}

// The flags that pass over the lines up to `last_title`. A long preamble may have a few lines
// that look like rows, and then goes on to the longest run of them, or to its header.
std::string flags_to_pass(Index last_title, const Sample& sample, const Shape& shape,
                          const TextSettings& settings) {
    Rows above = Rows(sample.rows).first(longest_run(sample.rows, shape));
    const auto solid =
        std::ranges::count_if(above, [&](const Row& row) { return shape.is_solid(row); });
    if (above.empty() || 2 * solid >= std::ssize(above))
        return fmt::format("--skip {}", last_title);

    const auto mark_of = [](const Row& row) { return trimmed(row.text).substr(0, 1); };
    const auto is_marked = [&](const Row& row) {
        return is_among(mark_of(row), {"%", "@", "!", ";", "*", "/"});
    };
    const Row& last = above.back();
    if (above.size() > 1 && !is_marked(last) && last.fits(shape.width) &&
        shape.numbers(last).empty() && shape.words(last).size() == shape.numeric.size() &&
        shape.width > 1)
        above = above.first(above.size() - 1);
    if (!std::ranges::all_of(above, is_marked)) return fmt::format("--skip {}", above.back().line);
    std::set<std::string_view> marks;
    for (const Row& row : above) marks.insert(mark_of(row));
    for (const Row& row : sample.comments) marks.insert(comment_mark(row.text, settings));
    std::string flags;
    for (const std::string_view mark : marks)
        flags += (flags.empty() ? "--comment " : " --comment ") + as_argument(mark);
    return flags;
}

} // namespace

void reject_misfit(const Row& row, Index last_title, const Sample& sample, char delimiter,
                   const TextSettings& settings) {
    if (row.cells.empty()) reject_open_quote(row.line);
    const Shape shape(sample.rows);
    const bool may_be_cut = delimiter == ',' &&
                            row.count(Kind::word) * 2 >= std::ssize(row.cells) &&
                            row.cells.size() < shape.width && shape.width <= 2 * row.cells.size();
    reject("line {} has {}, but the rows below have {}: {}. If the table starts lower down, "
           "say {}{}",
           row.line, counted(std::ssize(row.cells), "cell"), shape.width, cited(row.text),
           flags_to_pass(last_title, sample, shape, settings),
           may_be_cut ? "; decimal commas need quotes" : "");
}

} // namespace cli
