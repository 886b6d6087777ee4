// How much data a fit has, and where this process's part of them lies.
#pragma once

#include <cmath>

#include "base/error.hpp"
#include "base/group.hpp"
#include "base/type.hpp"

namespace prinax {

// Numbered as in the C API.
enum class Split { none, rows, columns };

struct Placement {
    Index whole_rows;
    Index whole_columns;
    Index first_row = 0;
    Index first_column = 0;
    Split split = Split::none;
    Group* group = nullptr;

    // The group, if the data are split this way.
    Group* over(Split way) const { return split == way ? group : nullptr; }

    Position row(Index i) const { return at_row(first_row + i); }
    Position column(Index j) const { return at_column(first_column + j); }
};

// How many rows of the unit weight make up the total. Equal weights give a whole number, whatever
// rounding did to their sums.
inline double rows_in_weight(double total, double unit) {
    const double rows = total / unit, whole = std::round(rows);
    return unit < 1 && std::abs(rows - whole) < 1e-12 * rows ? whole : rows;
}

struct Census {
    Index rows;    // whose weight is not 0
    double weight; // their total
    Index columns; // that are not masked
    Type type;     // which sets the contract
    Placement place;
    Index dropped_rows = 0;
    double squared_weights = weight; // the sum of the weights' squares

    // Of a whole matrix, with no weights.
    static Census of(Index rows, Index columns, Type type) {
        return {rows, static_cast<double>(rows), columns, type, {rows, columns}};
    }

    // The weight that counts as one independent row: 1 for weights that count rows, and
    // sum(w^2) / sum(w) for smaller ones, which gives Kish's effective sample size. It is never
    // below the mean weight.
    double unit_weight() const {
        return std::min(1.0,
                        std::max(squared_weights / weight, weight / static_cast<double>(rows)));
    }
    double independent_rows() const { return rows_in_weight(weight, unit_weight()); }

    // What a sum of squares is divided by to give a variance.
    double divisor(double ddof) const { return weight - ddof * unit_weight(); }

    // m, and the k of a fit that names none.
    Index components() const { return std::min(rows, columns); }

    // The m of the rows repeated as often as their weights say. The further components are all
    // null.
    Index most_components() const {
        return static_cast<Index>(
            std::min(std::max(static_cast<double>(rows), weight), static_cast<double>(columns)));
    }
};

// The type whose contract holds for data of both.
constexpr Type common_type(Type a, Type b) {
    return a == b ? a : is_short_float(a) || is_short_float(b) ? Type::float32 : Type::float64;
}

} // namespace prinax
