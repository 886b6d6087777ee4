#include "text/watched_columns.hpp"

namespace cli {

void watch_columns(Format& format) {
    Columns& columns = format.columns;
    for (std::size_t j = 0; j < columns.all.size(); ++j) {
        const Column& column = columns.all[j];
        if (column.role == Role::undecided || column.reason == "text") format.watched.push_back(j);
        if (column.role == Role::undecided && format.gaps.allowed) columns.variables.push_back(j);
    }
    std::ranges::sort(columns.variables);
}

void settle_watched_columns(Format& format, std::span<const Tally> tallies,
                            const std::string& first_file, Index first_line) {
    for (std::size_t w = 0; w < tallies.size(); ++w) {
        const Tally& tally = tallies[w];
        const std::size_t j = format.watched[w];
        Column& column = format.columns.all[j];
        if (tally.words > tally.numbers) {
            column.reason = "text";
        } else if (tally.words > 0) {
            blaming(tally.first_word_file,
                    [&] { format.reject_word(tally.first_word_line, j, tally.first_word); });
        } else if (tally.numbers > 0) {
            if (!format.gaps.allowed)
                blaming(first_file, [&] { format.reject_gap(first_line, j, ""); });
            column.role = Role::variable;
        }
    }
    std::erase_if(format.columns.variables,
                  [&](std::size_t j) { return format.columns.all[j].role != Role::variable; });
}

} // namespace cli
