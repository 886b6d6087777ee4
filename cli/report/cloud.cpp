#include "report/cloud.hpp"

#include <unordered_set>

namespace cli {
namespace {

constexpr Index most_points = 4000; // more would only hide each other

std::size_t variety(const Names& values) {
    return std::unordered_set<std::string_view>(values.begin(), values.end()).size();
}

} // namespace

Cloud::Cloud(const Columns& columns, Index components)
    : columns_(columns), components_(components), panels_(std::max<Index>(components - 1, 1)),
      labels_(columns.labels.size()) {}

void Cloud::add(const Batch& batch, std::span<const double> scores) {
    const std::size_t width = scores.size() / batch.rows;
    for (Index i = 0; i < batch.rows; ++i) {
        const auto row = scores.subspan(i * width, width);
        const auto labels = std::span(batch.labels).subspan(i * labels_.size(), labels_.size());
        ++seen_;
        if (std::isnan(row[0]) || (!batch.weights.empty() && batch.weights[i] == 0)) continue;
        if (plotted_++ == most_points) start_counting();
        const bool counting = plotted_ > most_points;
        const std::size_t group =
            counting && group_label_ ? groups_.group_of(labels[*group_label_]) : 0;
        for (std::size_t c = 1; Panel & panel : panels_) {
            const Point point = components_ == 1 ? Point{static_cast<double>(seen_), row[0]}
                                                 : Point{row[0], row[c++]};
            panel.x.include(point.x);
            panel.y.include(point.y);
            if (counting)
                panel.grid->add(point, group);
            else
                panel.points.push_back(point);
        }
        for (std::size_t l = 0; !counting && l < labels.size(); ++l)
            labels_[l].push_back(labels[l]);
    }
}

// The first label that sorts the rows into a few groups colours them, and the first that tells
// them apart names them. In a sorted file, the first rows may all be of one group.
void Cloud::interpret_labels(bool complete) {
    const std::size_t count = panels_[0].points.size();
    std::optional<std::size_t> uniform;
    for (std::size_t l = 0; l < labels_.size() && count > 0; ++l) {
        const std::size_t values = variety(labels_[l]);
        const Column& column = columns_.all[columns_.labels[l]];
        const bool asked = column.reason == "--label", distinct = 10 * values >= 9 * count;
        const bool measured = asked && (column.content == Content::numbers || !distinct);
        const bool few = values > 1 && values <= Groups::most && 2 * values <= count;
        if (!group_label_ && (measured || few)) group_label_ = l;
        if (!uniform && values == 1 && !complete) uniform = l;
        if (point_names_.empty() && distinct && !measured) point_names_ = labels_[l];
    }
    if (!group_label_) group_label_ = uniform;
    point_groups_.assign(count, 0);
    if (!group_label_) return;
    const Names& values = labels_[*group_label_];
    groups_ = Groups(columns_.all[columns_.labels[*group_label_]].name, values);
    for (std::size_t i = 0; i < count; ++i) point_groups_[i] = groups_.group_of(values[i]);
}

void Cloud::start_counting() {
    interpret_labels(false);
    for (Panel& panel : panels_) {
        panel.grid.emplace(panel.x.widened(1), panel.y.widened(1));
        for (std::size_t i = 0; i < panel.points.size(); ++i)
            panel.grid->add(panel.points[i], point_groups_[i]);
        panel.points.clear();
    }
}

void Cloud::finish() {
    if (plotted_ <= most_points) interpret_labels(true);
}

} // namespace cli
