#include "model/slices.hpp"

namespace prinax {
namespace {

template <class T>
Buffer<T> joined(std::span<const Piece<Results>> pieces, Buffer<T> Results::* array) {
    Buffer<T> all(width_of(pieces));
    for (T* next = all.data(); const auto& [results, columns] : pieces)
        next = std::copy_n((results.*array).data() + columns.first, columns.count, next);
    return all;
}

// None, unless every column has one.
ColumnNames joined_names(std::span<const Piece<Results>> pieces) {
    auto names = std::make_shared<std::vector<std::string>>();
    for (const auto& [results, columns] : pieces) {
        if (columns.count == 0) continue;
        if (!results.names) return {};
        const auto first = results.names->begin() + columns.first;
        names->insert(names->end(), first, first + columns.count);
    }
    return names->empty() ? nullptr : names;
}

} // namespace

Results side_by_side(std::span<const Piece<Results>> pieces) {
    const Results& first = pieces.front().of;
    for (const auto& [results, columns] : pieces)
        if (results.rows != first.rows || results.whiten != first.whiten ||
            !std::ranges::equal(results.variances, first.variances))
            fail(Fault::argument, "the slices are not of one model");

    Results all;
    static_cast<ResultScalars&>(all) = first;
    all.first_column += pieces.front().columns.first;
    all.slice = true;
    for (const auto array : column_arrays) all.*array = joined(pieces, array);
    all.constant_columns = joined(pieces, &Results::constant_columns);
    all.names = joined_names(pieces);
    for (const auto array : component_arrays) all.*array = (first.*array).copy();
    all.null_components = first.null_components.copy();
    all.stream_scores = first.stream_scores.copy();
    all.axes = Matrix(width_of(pieces), first.components());
    double* next = all.axes.data();
    for (Index j = 0; j < all.components(); ++j)
        for (const auto& [results, columns] : pieces)
            next = std::copy_n(results.axes.column(j) + columns.first, columns.count, next);
    return all;
}

} // namespace prinax
