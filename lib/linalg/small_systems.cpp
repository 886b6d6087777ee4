#include "linalg/small_systems.hpp"

#include <cmath>

namespace prinax {
namespace {

// Every pivot has an absolute error near 1e-16, so one of this size keeps eleven digits.
constexpr double least_pivot = 1e-5;

double dot(const double* a, const double* b, Index count) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (Index i = 0; i < count; ++i) sum += a[i] * b[i];
    return sum;
}

} // namespace

// I - G = R'R. The diagonal holds the reciprocals of R's.
bool solve_complement(double* g, Index order, double* b) {
    const auto column = [&](Index j) { return g + j * order; };
    for (Index i = 0; i < order; ++i) {
        const double* const above = column(i);
        const double pivot = 1 - above[i] - dot(above, above, i);
        if (!(pivot > least_pivot)) return false;
        const double reciprocal = column(i)[i] = 1 / std::sqrt(pivot);
        for (Index j = i + 1; j < order; ++j)
            column(j)[i] = -(column(j)[i] + dot(above, column(j), i)) * reciprocal;
    }
    for (Index j = 0; j < order; ++j) b[j] = (b[j] - dot(column(j), b, j)) * column(j)[j];
    for (Index j = order - 1; j >= 0; --j) {
        const double x = b[j] *= column(j)[j];
        for (Index i = 0; i < j; ++i) b[i] -= x * column(j)[i];
    }
    return true;
}

void LeastSquares::add(double* equation) {
    const Index unknowns = triangle_.columns();
    for (Index j = 0; j < unknowns; ++j) {
        if (equation[j] == 0) continue;
        double* const kept = triangle_.column(j);
        const double length = std::hypot(kept[j], equation[j]), cosine = kept[j] / length,
                     sine = equation[j] / length;
#pragma omp simd
        for (Index i = j; i <= unknowns; ++i) {
            const double a = kept[i], b = equation[i];
            kept[i] = cosine * a + sine * b;
            equation[i] = cosine * b - sine * a;
        }
    }
}

void LeastSquares::solve(std::span<const double> penalties, double* x) {
    const Index unknowns = triangle_.columns();
    Buffer<double> equation(unknowns + 1);
    for (Index j = 0; j < unknowns; ++j) {
        std::ranges::fill(equation, 0.0);
        equation[j] = std::sqrt(penalties.data()[j]);
        add(equation.data());
    }
    for (Index j = unknowns - 1; j >= 0; --j) {
        const double* const row = triangle_.column(j);
        x[j] = (row[unknowns] - dot(row + j + 1, x + j + 1, unknowns - j - 1)) / row[j];
    }
}

} // namespace prinax
