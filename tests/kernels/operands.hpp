// The kernels' operands, and what plain long double loops make of them.
#pragma once

#include <gtest/gtest.h>

#include "kernels/gram.hpp"
#include "support/random.hpp"

namespace tests {

prinax::View view_of(const Array& array);
prinax::MutableView mutable_view_of(Array& array);

// Every set's kernels for T. One that has a paired tile comes twice, with it and without.
template <class T>
struct NamedKernels {
    std::string name;
    prinax::Kernels<T> kernels;
};
template <class T>
std::vector<NamedKernels<T>> every_kernel_table();

template <class T>
constexpr Type type_of = std::is_same_v<T, float> ? Type::float32 : Type::float64;

enum class Mapping : std::uint8_t { none, by_column, by_row };
inline constexpr std::array all_mappings{Mapping::none, Mapping::by_column, Mapping::by_row};

// A random shift and scale for each column or row of a matrix, in both precisions.
class Map {
public:
    Map(Mapping mapping, Size rows, Size columns, Random& random);

    template <class T>
    prinax::Affine<T> affine() const {
        const auto& [origin, offset, scale] = std::get<Parts<T>>(parts_);
        return {origin.data(), offset.data(), scale.data()};
    }

    template <class T>
    prinax::Operand<T> operand(const Array& array) const {
        return {view_of(array), affine<T>(), mapping_ == Mapping::by_row};
    }

    // What an operand makes of x, and what a destination makes of y.
    Matrix forwards(const Matrix& x) const;
    Matrix backwards(const Matrix& y) const;

    // float32 values near the origins, which the map brings to a size of about 1.
    Matrix data(Random& random) const;

private:
    template <class T>
    using Parts = std::array<std::vector<T>, 3>;

    Mapping mapping_;
    Size rows_;
    Size columns_;
    std::tuple<Parts<double>, Parts<float>> parts_;
};

// Exact results, each with the size of the terms that made it, which its error is measured by. They
// are kept in double, because an emulator is slow at long double.
class Expected {
public:
    Expected(const Matrix& values, const Matrix& sizes);

    // Whether each result is within `units` roundoffs of `type`, times its size.
    testing::AssertionResult met_by(const prinax::View& results, Type type, double units,
                                    bool upper_triangle_only = false) const;

private:
    Array values_;
    Array sizes_;
};

// |a_i| |b_j|, for the columns of A and B: the size of the elements of A'B.
Matrix norm_products(const Matrix& a, const Matrix& b);

// What the routes assume of a Gram matrix, in roundoffs of |a_i| |a_j|.
inline constexpr double gram_units = 64;

// A'A and the column sums of A.
class ExpectedGram {
public:
    explicit ExpectedGram(const Matrix& a);
    testing::AssertionResult met_by(const prinax::Gram& gram, Type type, double units) const;

private:
    Expected products_;
    Expected sums_;
};

} // namespace tests
