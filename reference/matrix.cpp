#include "reference/matrix.hpp"

#include <cmath>
#include <numeric>

namespace reference {

Matrix::Matrix(Size rows, Size columns, Real value)
    : rows_(rows), columns_(columns), values_(rows * columns, value) {}

Matrix::Matrix(std::initializer_list<std::initializer_list<Real>> rows)
    : Matrix(tabulate(std::ssize(rows), std::ssize(*rows.begin()),
                      [&](Size i, Size j) { return rows.begin()[i].begin()[j]; })) {}

Real sum(std::span<const Real> values) {
    return std::accumulate(values.begin(), values.end(), Real{0});
}

Real dot(std::span<const Real> a, std::span<const Real> b) {
    return std::transform_reduce(a.begin(), a.end(), b.begin(), Real{0});
}

Real norm(std::span<const Real> values) { return std::sqrt(dot(values, values)); }

Matrix identity(Size order) {
    return tabulate(order, order, [](Size i, Size j) { return i == j ? 1 : 0; });
}

Matrix rows_of(const Matrix& a, std::span<const Size> rows) {
    return tabulate(std::ssize(rows), a.columns(), [&](Size i, Size j) { return a(rows[i], j); });
}

Matrix transposed(const Matrix& a) {
    return tabulate(a.columns(), a.rows(), [&](Size i, Size j) { return a(j, i); });
}

Matrix inner_products(const Matrix& a, const Matrix& b) {
    return tabulate(a.columns(), b.columns(),
                    [&](Size i, Size j) { return dot(a.column(i), b.column(j)); });
}

Matrix operator*(const Matrix& a, const Matrix& b) { return inner_products(transposed(a), b); }

} // namespace reference
