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

// y += factor x.
void add_multiple(double factor, const double* x, Index count, double* y) {
#pragma omp simd
    for (Index i = 0; i < count; ++i) y[i] += factor * x[i];
}

} // namespace

// I - G = U D U', by elimination from the last column back. Each step then updates whole columns of
// the upper triangle, and needs no square root. Column j is left holding -U D above the diagonal,
// and 1 / D on it.
bool solve_complement(double* g, Index order, double* b) {
    const auto column = [&](Index j) { return g + j * order; };
    for (Index j = order - 1; j >= 0; --j) {
        double* const eliminated = column(j);
        const double pivot = 1 - eliminated[j];
        if (!(pivot > least_pivot)) return false;
        const double reciprocal = eliminated[j] = 1 / pivot;
        for (Index c = j - 1; c >= 0; --c)
            add_multiple(eliminated[c] * reciprocal, eliminated, c + 1, column(c));
    }
    for (Index j = order - 1; j > 0; --j) add_multiple(b[j] * column(j)[j], column(j), j, b);
    for (Index j = 0; j < order; ++j) b[j] = (b[j] + dot(column(j), b, j)) * column(j)[j];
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
