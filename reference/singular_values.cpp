// Golub and Kahan (1965). Reflections from both sides make A bidiagonal. Its elements, taken along
// the zigzag, are the off-diagonal of a tridiagonal matrix whose diagonal is 0, and whose
// eigenvalues are A's singular values and their negatives.
#include "reference/singular_values.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <stdexcept>

namespace reference {
namespace {

// Turns x into the v for which I - v v' reflects x onto its first coordinate. Returns |x|.
Real make_reflector(std::span<Real> x, Real negligible) {
    const Real length = norm(x);
    if (length <= negligible) {
        std::ranges::fill(x, 0);
        return 0;
    }
    x[0] += std::copysign(length, x[0]);
    const Real factor = 1 / std::sqrt(length * std::abs(x[0]));
    for (Real& element : x) element *= factor;
    return length;
}

// For a matrix that is not wide.
Vector zigzag_of(Matrix a, Real negligible) {
    const Size n = a.rows(), p = a.columns();
    Vector zigzag, left_products(p), right(p);
    for (Size k = 0; k < p; ++k) {
        const std::span<Real> left = a.column(k).subspan(k);
        zigzag.push_back(make_reflector(left, negligible));
        if (k + 1 == p) break;

        // With R the rest of A, the left reflection gives R - left (R'left)', whose first row
        // chooses the right one. Both are then applied in one pass.
        for (Size j = k + 1; j < p; ++j) {
            left_products[j] = dot(left, a.column(j).subspan(k));
            right[j] = a(k, j) - left[0] * left_products[j];
        }
        const std::span<Real> v = std::span(right).subspan(k + 1);
        zigzag.push_back(make_reflector(v, negligible));
        const Real overlap = dot(std::span(left_products).subspan(k + 1), v);
        Vector right_products(n);
        for (Size i = k + 1; i < n; ++i) {
            Real product = -a(i, k) * overlap;
            for (Size j = k + 1; j < p; ++j) product += a(i, j) * right[j];
            right_products[i] = product;
        }
        for (Size j = k + 1; j < p; ++j) {
            const Real along_left = left_products[j], along_right = right[j];
            for (Size i = k + 1; i < n; ++i)
                a(i, j) -= a(i, k) * along_left + right_products[i] * along_right;
        }
    }
    return zigzag;
}

// One step of the implicit QR method, with Wilkinson's shift, on rows first to last of the
// tridiagonal matrix with diagonal d and off-diagonal e.
void chase_bulge(Vector& d, Vector& e, Size first, Size last) {
    const Real half = (d[last - 1] - d[last]) / 2, square = e[last - 1] * e[last - 1];
    const Real shift =
        d[last] - square / (half + std::copysign(std::sqrt(half * half + square), half));
    Real x = d[first] - shift, bulge = e[first];
    for (Size k = first; k < last; ++k) {
        const Real length = std::sqrt(x * x + bulge * bulge);
        const Real cosine = length > 0 ? x / length : 1, sine = length > 0 ? bulge / length : 0;
        if (k > first) e[k - 1] = length;
        const Real turned = sine * (d[k + 1] - d[k]) + 2 * cosine * e[k];
        d[k] += sine * turned;
        d[k + 1] -= sine * turned;
        x = e[k] = cosine * turned - e[k];
        if (k + 1 == last) break;
        bulge = sine * e[k + 1];
        e[k + 1] *= cosine;
    }
}

Vector eigenvalues_of(Vector e, Real negligible) {
    Vector d(e.size() + 1);
    Size steps_left = 30 * std::ssize(d);
    for (Size last = std::ssize(e); last > 0;) {
        Size first = last;
        while (first > 0 && std::abs(e[first - 1]) > negligible) --first;
        if (first == last)
            --last;
        else if (steps_left-- > 0)
            chase_bulge(d, e, first, last);
        else
            throw std::runtime_error("the QR method did not converge");
    }
    return d;
}

} // namespace

Vector singular_values(Matrix a) {
    if (a.rows() < a.columns()) return singular_values(transposed(a));
    const Size count = a.columns();
    Real longest = 0;
    for (Size j = 0; j < count; ++j) longest = std::max(longest, norm(a.column(j)));
    const Real negligible = std::numeric_limits<Real>::epsilon() * longest;

    Vector values = eigenvalues_of(zigzag_of(std::move(a), negligible), negligible);
    for (Real& value : values) value = std::abs(value);
    std::ranges::sort(values, std::greater{});
    for (Size j = 0; j < count; ++j) values[j] = values[2 * j];
    values.resize(count);
    return values;
}

} // namespace reference
