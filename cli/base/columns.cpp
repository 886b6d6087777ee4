#include "base/columns.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <unordered_map>

#include "base/failure.hpp"
#include "base/words.hpp"

namespace cli {
namespace {

using Positions = std::vector<std::size_t>;

Names all_names(const Columns& columns) {
    Positions positions(columns.all.size());
    std::iota(positions.begin(), positions.end(), 0);
    return columns.names_of(positions);
}

// A name comes before a position that is spelt the same.
std::optional<std::size_t> find_column(const Columns& columns, std::string_view item) {
    const auto named = std::ranges::find(columns.all, item, &Column::name);
    if (named != columns.all.end()) return named - columns.all.begin();
    std::size_t position = 0;
    const char* const end = item.data() + item.size();
    if (std::from_chars(item.data(), end, position).ptr != end) return {};
    if (position < 1 || position > columns.all.size()) return {};
    return position - 1;
}

// FIRST:LAST or FIRST-LAST, where either end may be left open.
Positions find_range(const Columns& columns, std::string_view item) {
    for (std::size_t mark = 0; mark < item.size(); ++mark) {
        if (item[mark] != ':' && item[mark] != '-') continue;
        const std::string_view from = item.substr(0, mark), to = item.substr(mark + 1);
        const auto first = from.empty() ? 0 : find_column(columns, from);
        const auto last = to.empty() ? columns.all.size() - 1 : find_column(columns, to);
        if (!first || !last || *first > *last) continue;
        Positions range(*last - *first + 1);
        std::iota(range.begin(), range.end(), *first);
        return range;
    }
    return {};
}

struct Choice {
    std::size_t position;
    bool in_range;
};

std::vector<Choice> resolve(const Columns& columns, const Names& lists, std::string_view flag) {
    std::vector<Choice> chosen;
    for (std::string_view rest : lists)
        while (!rest.empty()) {
            const bool is_one = find_column(columns, rest).has_value(); // a name may hold commas
            const std::string_view item = is_one ? rest : rest.substr(0, rest.find(','));
            rest.remove_prefix(std::min(item.size() + 1, rest.size()));
            if (const auto position = find_column(columns, trimmed(item))) {
                chosen.push_back({*position, false});
                continue;
            }
            const Positions range = find_range(columns, trimmed(item));
            if (range.empty())
                reject("{} asks for {}, but it has {}: {}", flag, cited(item),
                       counted(std::ssize(columns.all), "column"), listed(all_names(columns), 24));
            for (const std::size_t position : range) chosen.push_back({position, true});
        }
    return chosen;
}

void assign(Column& column, Role role, std::string_view reason = {}) {
    column.role = role;
    column.reason = reason;
}

void assign_by_content(Column& column) {
    switch (column.content) {
    case Content::numbers:
    case Content::suspect: return assign(column, Role::variable);
    case Content::coordinates: return assign(column, Role::label, "coordinates");
    case Content::identifiers: return assign(column, Role::label, "identifiers");
    case Content::row_names: return assign(column, Role::label, "row names");
    case Content::dates: return assign(column, Role::label, "dates");
    case Content::text: return assign(column, Role::label, "text");
    case Content::nothing: return assign(column, Role::undecided, "no values");
    }
}

// A column that is asked for by itself must hold numbers; a range passes over those that don't.
void keep_only(Columns& columns, const std::vector<Choice>& chosen, std::string_view reason) {
    for (Column& column : columns.all)
        if (column.role != Role::label) assign(column, Role::excluded, reason);
    for (const auto [position, in_range] : chosen) {
        Column& column = columns.all[position];
        if (in_range && column.content != Content::coordinates)
            assign_by_content(column);
        else
            assign(column, Role::variable);
    }
}

std::vector<Choice> match_names(const Columns& columns, const Names& wanted) {
    std::unordered_map<std::string_view, std::size_t> positions;
    for (std::size_t j = 0; j < columns.all.size(); ++j) positions[columns.all[j].name] = j;
    std::vector<Choice> matches;
    Names lacking;
    for (const std::string& name : wanted)
        if (const auto found = positions.find(name); found != positions.end())
            matches.push_back({found->second, false});
        else
            lacking.push_back(name);
    if (!lacking.empty())
        reject("it lacks {} of the model: {}. Its own are {}",
               counted(std::ssize(lacking), "column"), listed(lacking, 12),
               listed(all_names(columns), 12));
    return matches;
}

// Without names to go by, the count decides whether empty columns are among the model's.
void match_count(Columns& columns, std::size_t wanted) {
    const auto count = [&](Role role) {
        return static_cast<std::size_t>(std::ranges::count(columns.all, role, &Column::role));
    };
    const std::size_t found = count(Role::variable), empty = count(Role::undecided);
    if (found != wanted && found + empty != wanted)
        reject("it has {} of numbers, but the model has {}. Choose them with --columns",
               counted(static_cast<Index>(found), "column"), wanted);
    if (found != wanted)
        for (Column& column : columns.all)
            if (column.role == Role::undecided) assign(column, Role::variable);
}

} // namespace

Names Columns::names_of(const Positions& positions) const {
    Names names;
    names.reserve(positions.size());
    for (const std::size_t position : positions) names.push_back(all[position].name);
    return names;
}

std::string Columns::place(std::size_t position) const {
    if (!named) return fmt::format("column {}", position + 1);
    return fmt::format("column {} ({})", position + 1, shortened(all[position].name, 60));
}

void check_column_count(std::size_t count) {
    if (count > most_columns) reject("it has {} columns; the limit is {}", count, most_columns);
}

Columns name_columns(std::size_t count, const Names& names) {
    check_column_count(count);
    Columns columns;
    columns.named = !names.empty();
    columns.all.resize(count);
    std::unordered_map<std::string, int> uses;
    for (const std::string& name : names) uses[name] = 0;
    for (std::size_t j = 0; j < count; ++j) {
        const bool given = columns.named && !names[j].empty();
        const std::string stem = given ? names[j] : fmt::format("V{}", j + 1);
        std::string name = stem;
        if (columns.named && uses[stem]++ > 0) {
            do name = fmt::format("{}.{}", stem, uses[stem]++ - 1);
            while (!uses.try_emplace(name, 1).second);
            --uses[stem];
        }
        columns.all[j].name = std::move(name);
    }
    return columns;
}

void assign_roles(Columns& columns, const Selection& selection) {
    for (Column& column : columns.all) assign_by_content(column);
    if (!selection.columns.empty())
        keep_only(columns, resolve(columns, selection.columns, "--columns"), "not in --columns");
    for (const Choice choice : resolve(columns, selection.keep, "--keep"))
        assign(columns.all[choice.position], Role::variable, "--keep");
    std::vector<Choice> matches;
    if (columns.named && !selection.model_names.empty()) {
        matches = match_names(columns, selection.model_names);
        keep_only(columns, matches, "not in the model");
    }
    for (const Choice choice : resolve(columns, selection.exclude, "--exclude"))
        assign(columns.all[choice.position], Role::excluded, "--exclude");
    const std::vector<Choice> weights = resolve(columns, {selection.weights}, "--weights");
    if (weights.size() > 1) fail("--weights takes one column");
    for (const Choice choice : weights) {
        assign(columns.all[choice.position], Role::weight, "--weights");
        columns.weight = choice.position;
    }
    for (const Choice choice : resolve(columns, selection.labels, "--label")) {
        Column& column = columns.all[choice.position];
        if (column.role == Role::weight) fail("--label and --weights name the same column");
        if (column.reason != "--label") columns.labels.push_back(choice.position);
        assign(column, Role::label, "--label");
    }
    if (matches.empty() && selection.model_columns > 0)
        match_count(columns, selection.model_columns);

    for (const Choice match : matches) {
        if (columns.all[match.position].role != Role::variable)
            reject("the model needs {}, which {} takes away", columns.place(match.position),
                   columns.all[match.position].reason);
        columns.variables.push_back(match.position);
    }
    for (std::size_t j = 0; j < columns.all.size(); ++j) {
        const Column& column = columns.all[j];
        if (column.role == Role::variable && matches.empty()) columns.variables.push_back(j);
        if (column.role == Role::label && column.reason != "--label") columns.labels.push_back(j);
    }
    if (columns.variables.empty())
        reject("no column of numbers is left among {}. Name those to use with --columns",
               listed(all_names(columns), 12));
}

} // namespace cli
