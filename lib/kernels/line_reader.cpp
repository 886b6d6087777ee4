#include "kernels/line_reader.hpp"

#include <algorithm>

namespace prinax {
namespace {

// Far enough to hide a fetch from the last cache.
constexpr Index entries_ahead = 24;

} // namespace

SparseLine LineReader::read(Index line, Range within) {
    const Index base = x_.base + within.first;
    Index first = x_.start(line), end = x_.start(line + 1);
    const bool whole = within.count == x_.line_length();
    if (x_.canonical && !whole)
        x_.with_indices([&](const auto* indices) {
            first = std::lower_bound(indices + first, indices + end, base) - indices;
            end = std::lower_bound(indices + first, indices + std::min(end, first + within.count),
                                   base + within.count) -
                  indices;
        });

    const auto at = [](Index i) { return static_cast<std::size_t>(i); };
    const bool centres = !full_.list.empty() && (x_.by_rows || full_.marked[line]);
    if (x_.canonical && !centres && !left_out_.any() &&
        (x_.type == Type::float64 || x_.type == Type::float32))
        return {static_cast<const char*>(x_.indices) + first * (x_.int32 ? 4 : 8),
                static_cast<const char*>(x_.values) + first * bytes_in(x_.type),
                end - first,
                base,
                x_.int32,
                x_.type == Type::float32,
                whole && end + entries_ahead <= entries_ ? entries_ahead : 0};

    if (std::ssize(places_) < within.count) places_.resize(at(within.count), -1);
    indices_.clear();
    values_.clear();
    const auto value_at = [&](Index index) -> double& {
        Index& place = places_[at(index)];
        if (place < 0) {
            place = std::ssize(indices_);
            indices_.push_back(index);
            values_.push_back(0);
        }
        return values_[at(place)];
    };
    const auto counts = [&](Index index) {
        return x_.by_rows ? !left_out_.has(line, index) : !left_out_.has(index, line);
    };
    with_type(x_.type, [&]<class T>(T) {
        for (Index e = first; e < end; ++e)
            if (const Index index = x_.index(e) - within.first;
                index >= 0 && index < within.count && counts(index + within.first))
                value_at(index) += static_cast<const T*>(x_.values)[e];
    });

    const auto centre = [&](Index index, Index column) {
        double& value = value_at(index);
        value = (value - full_.map.origin[column]) - full_.map.offset[column];
    };
    if (centres && x_.by_rows) {
        for (auto j = std::ranges::lower_bound(full_.list, within.first);
             j != full_.list.end() && *j < within.first + within.count; ++j)
            centre(*j - within.first, *j);
    } else if (centres) {
        for (Index i = 0; i < within.count; ++i) centre(i, line);
    }
    for (const Index index : indices_) places_[at(index)] = -1;
    return {indices_.data(), values_.data(), std::ssize(indices_), 0, false, false};
}

} // namespace prinax
