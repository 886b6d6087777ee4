#include "report/cloud.hpp"

#include <unordered_set>

namespace cli {
namespace {

constexpr Index most_points = 4000; // more would only hide each other
constexpr std::size_t most_outliers = 12;

std::size_t variety(const Names& values) {
    return std::unordered_set<std::string_view>(values.begin(), values.end()).size();
}

} // namespace

Cloud::Cloud(const Columns& columns, std::span<const AxisPair> axes)
    : columns_(columns), labels_(columns.labels.size()) {
    for (const AxisPair& pair : axes) panels_.push_back({pair});
}

void Cloud::watch(AxisPair axes, Point limits) {
    panels_.push_back({axes});
    limits_ = limits;
}

void Cloud::rank_outlier(Point point, Index row, std::span<const std::string> labels) {
    const auto ratio = [](double value, double limit) { return limit > 0 ? value / limit : 0; };
    const double excess = std::max(ratio(point.x, limits_->x), ratio(point.y, limits_->y));
    if (excess <= (outliers_.size() < most_outliers ? 1 : outliers_.back().excess)) return;
    outliers_.insert(std::ranges::upper_bound(outliers_, excess, std::greater(), &Outlier::excess),
                     {excess, point, row, Names(labels.begin(), labels.end())});
    if (outliers_.size() > most_outliers) outliers_.pop_back();
}

std::string Cloud::name_of(const Outlier& outlier) const {
    return name_label_ ? outlier.labels[*name_label_] : fmt::format("row {}", outlier.row + 1);
}

void Cloud::add(const Batch& batch, std::span<const double> values) {
    const std::size_t width = values.size() / batch.rows;
    for (Index i = 0; i < batch.rows; ++i) {
        if (batch.weight(i) == 0) continue;
        const auto labels = std::span(batch.labels).subspan(i * labels_.size(), labels_.size());
        const auto point_in = [&](const Panel& panel) {
            const auto [across, up] = panel.axes;
            return Point{across == row_number ? static_cast<double>(batch.first + i + 1)
                                              : values[i * width + across],
                         values[i * width + up]};
        };
        if (limits_) rank_outlier(point_in(panels_.back()), batch.first + i, labels);
        if (plotted_++ == most_points) start_counting();
        const bool counting = plotted_ > most_points;
        const std::size_t group =
            counting && group_label_ ? groups_.group_of(labels[*group_label_]) : 0;
        for (Panel& panel : panels_) {
            const Point point = point_in(panel);
            panel.x.include(point.x);
            panel.y.include(point.y);
            if (counting) {
                panel.grid->add(point, group);
                panel.scatters[group].add(point);
            } else {
                panel.points.push_back(point);
            }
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
        const bool is_number = column.content == Content::numbers ||
                               column.content == Content::suspect ||
                               column.content == Content::coordinates;
        const bool measured = asked && (is_number || !distinct);
        const bool few = values > 1 && values <= Groups::most && 2 * values <= count;
        if (!group_label_ && (measured || few)) group_label_ = l;
        if (!uniform && values == 1 && !complete) uniform = l;
        if (!name_label_ && distinct && !measured) name_label_ = l;
    }
    if (name_label_) point_names_ = labels_[*name_label_];
    if (!group_label_) group_label_ = uniform;
    point_groups_.assign(count, 0);
    if (!group_label_) return;
    const Names& values = labels_[*group_label_];
    groups_ = Groups(columns_.all[columns_.labels[*group_label_]].name, values);
    for (std::size_t i = 0; i < count; ++i) point_groups_[i] = groups_.group_of(values[i]);
    for (Panel& panel : panels_)
        for (std::size_t i = 0; i < count; ++i)
            panel.scatters[point_groups_[i]].add(panel.points[i]);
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
