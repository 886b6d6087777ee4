// A matrix of long doubles, and the textbook operations on it.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

namespace reference {

using Real = long double;
using Size = std::ptrdiff_t;
using Vector = std::vector<Real>;

class Matrix {
public:
    Matrix() = default;
    Matrix(Size rows, Size columns, Real value = 0);
    Matrix(std::initializer_list<std::initializer_list<Real>> rows);

    Size rows() const { return rows_; }
    Size columns() const { return columns_; }
    Real& operator()(Size i, Size j) { return values_[i + j * rows_]; }
    Real operator()(Size i, Size j) const { return values_[i + j * rows_]; }
    std::span<Real> column(Size j) { return std::span(values_).subspan(j * rows_, rows_); }
    std::span<const Real> column(Size j) const {
        return std::span(values_).subspan(j * rows_, rows_);
    }

private:
    Size rows_ = 0;
    Size columns_ = 0;
    Vector values_;
};

// The matrix whose element (i, j) is element(i, j).
template <class Element>
Matrix tabulate(Size rows, Size columns, const Element& element) {
    Matrix result(rows, columns);
    for (Size j = 0; j < columns; ++j)
        for (Size i = 0; i < rows; ++i) result(i, j) = element(i, j);
    return result;
}

Real sum(std::span<const Real> values);
Real dot(std::span<const Real> a, std::span<const Real> b);
Real norm(std::span<const Real> values);

Matrix identity(Size order);
Matrix rows_of(const Matrix& a, std::span<const Size> rows);
Matrix transposed(const Matrix& a);
Matrix inner_products(const Matrix& a, const Matrix& b); // A'B
Matrix operator*(const Matrix& a, const Matrix& b);

} // namespace reference
