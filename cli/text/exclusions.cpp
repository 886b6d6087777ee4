#include "text/exclusions.hpp"

#include "base/words.hpp"

namespace cli {

bool Exclusions::removes(std::string_view record, const Format& format) {
    if (labels_.empty()) return false;
    Splitter splitter(format.delimiter);
    const auto cells = splitter.split(record);
    for (const std::size_t j : format.columns.labels)
        if (j < cells.size() && std::ranges::count(labels_, trimmed(cells[j])) > 0) {
            met_.emplace(trimmed(cells[j]));
            ++count_;
            return true;
        }
    return false;
}

void Exclusions::check_all_were_met() const {
    for (const std::string& label : labels_)
        if (!met_.contains(label))
            reject("--exclude-row asks for {}, but no row has that label", cited(label));
}

} // namespace cli
