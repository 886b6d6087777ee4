#include "sources/transposed_text.hpp"

#include "base/coordinates.hpp"
#include "base/failure.hpp"
#include "base/words.hpp"
#include "sources/array_source.hpp"
#include "text/table.hpp"

namespace cli {
namespace {

Array read_whole(Table& table) {
    const Columns& columns = table.columns();
    const std::vector<std::size_t> stored = columns.variables;
    std::vector<double> values;
    Names row_names;
    for (Batch batch; table.read(batch);) {
        values.insert(values.end(), batch.values.begin(), batch.values.end());
        for (std::size_t at = 0; at < batch.labels.size(); at += columns.labels.size())
            row_names.push_back(batch.labels[at]);
    }
    const Index width = std::ssize(stored), rows = std::ssize(values) / width;
    Array array(std::move(values), rows, width, PRINAX_ROW_MAJOR);
    array.row_names = std::move(row_names);
    if (columns.named) array.column_names = columns.names_of(stored);
    array.notes = table.notes();
    return array;
}

// As a column of wavelengths does.
bool starts_in_order(const Array& array) {
    std::vector<double> first(array.rows);
    const std::size_t column = 0;
    array.copy(0, array.rows, {&column, 1}, first.data());
    if (first.front() > first.back()) std::ranges::reverse(first);
    return array.rows >= 8 && are_rising(first);
}

} // namespace

std::unique_ptr<Source> transposed_text_source(InputFile file, const ReadSettings& settings) {
    if (!settings.selection.weights.empty()) fail("--weights does not go with transposed text");
    ReadSettings own = settings, turned = settings;
    own.selection.model_columns = 0;
    own.selection.model_names.clear();
    own.gaps.allowed |= std::ranges::count(own.gaps.masked, true) > 0;
    own.gaps.masked.clear();
    turned.selection.exclude = turned.selection.labels = turned.selection.keep = {};
    turned.selection.columns = {":"};

    Table table(std::move(file), own);
    Array array = read_whole(table);
    const Columns& columns = table.columns();
    const Selection& selection = settings.selection;
    if (selection.columns.empty() && columns.variables[0] == 0 &&
        columns.all[0].reason != "--keep" && starts_in_order(array))
        reject("{0} is in order, so it may name the variables. --label {1} says that it does, and "
               "--keep {1} that it is data",
               columns.place(0), as_argument(columns.all[0].name));
    if (selection.columns.empty() && !selection.all_rows && selection.model_columns == 0) {
        OddLabels odd_labels;
        for (const std::string& name : array.column_names) odd_labels.add(name);
        odd_labels.ask("--exclude");
    }
    return array_source({std::move(array)}, turned);
}

} // namespace cli
