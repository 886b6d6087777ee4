#include "support/data.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tests {
namespace {

Matrix repeated(const Matrix& x, Size copies) {
    return tabulate(x.rows() * copies, x.columns(),
                    [&](Size i, Size j) { return x(i % x.rows(), j); });
}

// Gram-Schmidt.
Matrix orthonormalised(Matrix q) {
    for (Size j = 0; j < q.columns(); ++j) {
        Vector along(j);
        for (Size k = 0; k < j; ++k) along[k] = reference::dot(q.column(k), q.column(j));
        for (Size i = 0; i < q.rows(); ++i) {
            Real rest = q(i, j);
            for (Size k = 0; k < j; ++k) rest -= along[k] * q(i, k);
            q(i, j) = rest;
        }
        const Real length = reference::norm(q.column(j));
        for (Real& element : q.column(j)) element /= length;
    }
    return q;
}

// Mixes the first `count` rows by random rotations of pairs, at strides 1, 2, 4 and so on.
Matrix mixed(Matrix x, Size count, Random& random) {
    for (Size stride = 1; stride < count; stride *= 2) {
        Vector cosines(count), sines(count);
        for (Size i = 0; i < count; ++i) {
            const Real tangent = random.uniform(-2, 2);
            cosines[i] = 1 / std::sqrt(1 + tangent * tangent);
            sines[i] = tangent * cosines[i];
        }
        for (Size j = 0; j < x.columns(); ++j)
            for (Size i = 0; i + stride < count; ++i) {
                if (i & stride) continue;
                const Real a = x(i, j), b = x(i + stride, j);
                x(i, j) = cosines[i] * a - sines[i] * b;
                x(i + stride, j) = sines[i] * a + cosines[i] * b;
            }
    }
    return x;
}

Real share(Size i, Size count) { return Real(i) / Real(std::max<Size>(count - 1, 1)); }

template <class Value>
Vector values_of(Size count, const Value& value) {
    Vector values(count);
    for (Size j = 0; j < count; ++j) values[j] = value(j);
    return values;
}

} // namespace

Matrix b_stacked(Size copies) {
    return repeated({{6, 23, 11}, {6, -5, 25}, {-18, 1, -19}, {6, -19, -17}}, copies);
}

Matrix b_axes() { return times({{2, -3, 6}, {3, 6, 2}, {6, -2, -3}}, Real{1} / 7); }

Matrix b_scores(Size copies) {
    return repeated({{21, 14, 7}, {21, -14, -7}, {-21, 14, -7}, {-21, -14, 7}}, copies);
}

Vector geometric(Size count, Real condition) {
    return values_of(count, [&](Size j) { return std::pow(condition, -share(j, count)); });
}

std::vector<Spectrum> catalogue_of_spectra(Size count) {
    std::vector<Spectrum> spectra{
        {"zero", Vector(count, 0)},
        {"flat", Vector(count, 1)},
        {"evenly spaced", values_of(count, [&](Size j) { return 1 - share(j, count + 1); })},
        {"one large", values_of(count, [](Size j) { return j == 0 ? 1 : 1e-7L; })},
        {"one small", values_of(count, [&](Size j) { return j + 1 < count ? 1 : 1e-11L; })},
        {"clusters", values_of(count,
                               [&](Size j) {
                                   const Size cluster = 3 * j / count;
                                   return std::pow(1e-3L, cluster) * (1 - 1e-10L * Real(j));
                               })},
        {"rank one", {1}},
        {"low rank", geometric(count / 3 + 1, 30)},
        {"nearly full rank", geometric(std::max<Size>(count - 2, 1), 30)}};
    // 300 and 1e5 lie where a Gram matrix stops being enough for float64 and float32 data.
    for (const Real condition : {10.0L, 300.0L, 1e3L, 1e5L, 1e8L, 1e12L, 1e16L, 1e20L})
        spectra.push_back({"geometric to 10^" + std::to_string(std::log10(condition)),
                           geometric(count, condition)});
    return spectra;
}

Matrix with_spectrum(Size rows, Size columns, const Vector& values, Random& random) {
    const Size rank = std::min({rows - 1, columns, std::ssize(values)});
    // Being orthogonal to a first column of ones, the others have mean 0.
    const Matrix u = orthonormalised(with_constant_column(random.normal(rows, rank + 1), 0, 1));
    const Matrix v = orthonormalised(random.normal(columns, rank));
    const Real root = std::sqrt(Real(rows));
    return tabulate(rows, rank, [&](Size i, Size j) { return u(i, j + 1) * values[j] * root; }) *
           transposed(v);
}

Matrix with_spectrum_by_rotations(Size rows, Size columns, const Vector& values, Random& random) {
    const Size last = rows - 1, rank = std::min({last, columns, std::ssize(values)});
    const Real root = std::sqrt(Real(rows));
    const Matrix axes = mixed(
        tabulate(columns, rank, [&](Size i, Size j) { return i == j ? values[j] * root : 0; }),
        columns, random);
    Matrix x = mixed(transposed(leading_columns(axes, rows)), last, random);
    // The last row is 0, so the reflection that takes it to the vector of ones leaves means of 0.
    for (Size j = 0; j < columns; ++j) {
        const Real shift = reference::sum(x.column(j)) / (Real(rows) - root);
        for (Real& element : x.column(j)) element -= shift;
        x(last, j) += shift * root;
    }
    return x;
}

Matrix ordinary_data(Size rows, Size columns, Size seed) {
    Random random(seed);
    const Vector values = geometric(std::min(rows, columns), 8);
    return with_means(with_spectrum(rows, columns, values, random), 3);
}

Matrix times(const Matrix& x, Real factor) {
    return tabulate(x.rows(), x.columns(), [&](Size i, Size j) { return x(i, j) * factor; });
}

Matrix with_means(const Matrix& x, Real size) {
    return tabulate(x.rows(), x.columns(), [&](Size i, Size j) {
        return x(i, j) + size * (j % 3 == 1 ? -1 : 1) * (1 + share(j, x.columns()) / 3);
    });
}

Matrix with_column_sizes(Matrix x, double decades, Random& random) {
    for (Size j = 0; j < x.columns(); ++j) {
        const Real size = std::pow(10.0, random.uniform(-decades, decades));
        for (Real& element : x.column(j)) element *= size;
    }
    return x;
}

Matrix sorted_by_first_column(const Matrix& x) {
    std::vector<Size> order(x.rows());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Size i) { return x(i, 0); });
    return tabulate(x.rows(), x.columns(), [&](Size i, Size j) { return x(order[i], j); });
}

Matrix with_drift(const Matrix& x, Real distance) {
    return tabulate(x.rows(), x.columns(), [&](Size i, Size j) {
        return x(i, j) + distance * share(i, x.rows()) * Real(j % 3 - 1);
    });
}

Matrix with_outlier(Matrix x, Size row, Real distance) {
    for (Size j = 0; j < x.columns(); ++j) x(row, j) += distance * (1 + share(j, x.columns()));
    return x;
}

Matrix with_few_distinct_rows(const Matrix& x, Size count, Random& random) {
    std::vector<Size> chosen(x.rows());
    for (Size& row : chosen) row = random.integer(0, std::min(count, x.rows()) - 1);
    return tabulate(x.rows(), x.columns(), [&](Size i, Size j) { return x(chosen[i], j); });
}

Matrix with_constant_column(Matrix x, Size column, Real value) {
    std::ranges::fill(x.column(column), value);
    return x;
}

Matrix with_collinear_column(Matrix x, Size column) {
    for (Size i = 0; i < x.rows(); ++i) x(i, column) = 0.1L * x(i, 0) + 0.7L * x(i, 1);
    return x;
}

Matrix with_constant_row(Matrix x, Size row, Real value) {
    for (Size j = 0; j < x.columns(); ++j) x(row, j) = value;
    return x;
}

Matrix stacked(const Matrix& a, const Matrix& b) {
    return tabulate(a.rows() + b.rows(), a.columns(),
                    [&](Size i, Size j) { return i < a.rows() ? a(i, j) : b(i - a.rows(), j); });
}

Matrix row_range(const Matrix& x, Size first, Size count) {
    return tabulate(count, x.columns(), [&](Size i, Size j) { return x(first + i, j); });
}

std::vector<double> whole_weights(Size count, Random& random) {
    std::vector<double> weights(count);
    for (double& weight : weights) weight = static_cast<double>(random.integer(1, 4));
    return weights;
}

std::vector<double> real_weights(Size count, double decades, Random& random) {
    std::vector<double> weights(count);
    for (double& weight : weights) weight = std::pow(10.0, random.uniform(-decades, decades));
    return weights;
}

Real rubbish(Size number) {
    constexpr std::array<Real, 5> values{NAN, INFINITY, 1e300, -INFINITY, -3e38};
    return values[number % std::ssize(values)];
}

Matrix thinned(Matrix x, double density, Random& random) {
    for (Size j = 0; j < x.columns(); ++j)
        for (Real& element : x.column(j))
            if (!random.chance(density)) element = 0;
    return x;
}

Matrix sparse_counts(Size rows, Size columns, double density) {
    Random random(rows + columns);
    const Matrix full = tabulate(
        rows, columns, [&](Size, Size j) { return random.integer(1, 100 / (1 + j % 20)); });
    return thinned(full, density, random);
}

Matrix filling(Type type, const Matrix& x) {
    const bool floating = result_type(type) == Type::float32;
    const Real low = floating ? -1000 : lowest(type), high = floating ? 1000 : highest(type);
    Real least = x(0, 0), greatest = least;
    for (Size j = 0; j < x.columns(); ++j) {
        least = std::min(least, std::ranges::min(x.column(j)));
        greatest = std::max(greatest, std::ranges::max(x.column(j)));
    }
    const Real stretch = greatest > least ? (high - low) / (greatest - least) : 0;
    return tabulate(x.rows(), x.columns(),
                    [&](Size i, Size j) { return low + (x(i, j) - least) * stretch; });
}

Matrix leading_columns(const Matrix& x, Size count) {
    return tabulate(x.rows(), count, [&](Size i, Size j) { return j < x.columns() ? x(i, j) : 0; });
}

} // namespace tests
