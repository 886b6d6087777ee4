// The data fit on the stack, so take their SVD directly: modified Gram-Schmidt gives R, which is
// backward stable (Bjorck, 1967), and one-sided Jacobi rotations diagonalise it. Ill-conditioned
// data, such as points in a plane, cost no more than any others.
#include "pca/tiny.hpp"

#include <array>
#include <cmath>

#include "linalg/eigenpairs.hpp"
#include "pca/problem.hpp"
#include "pca/spectrum.hpp"

namespace prinax {
namespace {

// Jacobi's cost grows as the cube of the columns, and these loops are not tuned for long ones.
constexpr Index most_columns = 4;
constexpr Index most_rows = 256;

using Column = std::array<double, most_rows>;

template <class Term>
double sum_over(Index n, const Term& term) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (Index i = 0; i < n; ++i) sum += term(static_cast<std::size_t>(i));
    return sum;
}

// Leaves each column less its origin in `data`.
std::optional<Columns> load(const View& x, Column* data) {
    const Index n = x.rows, p = x.columns;
    const double share = 1 / static_cast<double>(n);
    Columns columns{Buffer<double>(p), Buffer<double>(p), Buffer<double>(p)};
    for (Index j = 0; j < p; ++j) {
        Column& c = data[j];
        with_type(x.type, [&]<class T>(T) {
            const T* const from = reinterpret_cast<const T*>(x.address(0, j));
            for (Index i = 0; i < n; ++i) c[static_cast<std::size_t>(i)] = from[i * x.row_stride];
        });
        const double first = c[0];
        const double origin = first + share * sum_over(n, [&](auto i) { return c[i] - first; });
        const double offset = share * sum_over(n, [&](auto i) { return c[i] -= origin; });
        const double square =
            share * sum_over(n, [&](auto i) { return (c[i] - offset) * (c[i] - offset); });
        if (!(square > 0x1p-800 && square < 0x1p800) &&
            !std::all_of(c.begin(), c.begin() + n, [](double v) { return v == 0; }))
            return {};
        columns.origin[j] = origin;
        columns.offset[j] = offset;
        columns.spread[j] = std::sqrt(square);
    }
    return columns;
}

// A column of a small matrix, above the same column of the product of the rotations applied to it.
template <std::size_t P>
struct Stacked {
    std::array<double, P> r{}, v{};

    double dot(const Stacked& other) const {
        double sum = 0;
        for (std::size_t i = 0; i < P; ++i) sum += r[i] * other.r[i];
        return sum;
    }
};

// Makes a and b orthogonal. Returns false if they already are, to within `noise` times the longer.
template <std::size_t P>
bool orthogonalise(Stacked<P>& a, Stacked<P>& b, double noise) {
    const double aa = a.dot(a), bb = b.dot(b), ab = a.dot(b);
    if (ab * ab <= noise * noise * std::max(aa, bb)) return false;
    const double gap = bb - aa, across = std::abs(gap) + std::sqrt(gap * gap + 4 * ab * ab);
    const double along = gap < 0 ? -2 * ab : 2 * ab, squares = across * across + along * along;
    const double inverse = std::sqrt(squares) * (1 / squares), cosine = across * inverse,
                 sine = along * inverse;
    for (const auto part : {&Stacked<P>::r, &Stacked<P>::v})
        for (std::size_t i = 0; i < P; ++i) {
            const double x = (a.*part)[i], y = (b.*part)[i];
            (a.*part)[i] = cosine * x - sine * y;
            (b.*part)[i] = sine * x + cosine * y;
        }
    return true;
}

// The squared singular values and right vectors of P columns, which it overwrites.
template <std::size_t P>
Eigenpairs decompose(Column* data, Index n, double total) {
    // The contract resolves nothing finer than some ninety of these.
    const double noise = 0x1p-52 * std::sqrt(total);
    std::array<Stacked<P>, P> columns;
    for (std::size_t j = 0; j < P; ++j) {
        const Column& q = data[j];
        const double squares = sum_over(n, [&](auto i) { return q[i] * q[i]; });
        columns[j].v[j] = 1;
        if (squares < 0x1p-400) continue;
        const double norm = columns[j].r[j] = std::sqrt(squares), inverse = 1 / squares;
        for (std::size_t k = j + 1; k < P; ++k) {
            Column& c = data[k];
            const double factor = inverse * sum_over(n, [&](auto i) { return q[i] * c[i]; });
            columns[k].r[j] = factor * norm;
            for (std::size_t i = 0; i < static_cast<std::size_t>(n); ++i) c[i] -= factor * q[i];
        }
    }

    // Convergence is quadratic; the limit only guards against cycling at the level of the noise.
    constexpr int most_sweeps = 20;
    bool rotated = true;
    for (int sweep = 0; rotated && sweep < most_sweeps; ++sweep) {
        rotated = false;
        for (std::size_t j = 0; j < P; ++j)
            for (std::size_t k = j + 1; k < P; ++k)
                rotated |= orthogonalise(columns[j], columns[k], noise);
    }

    Eigenpairs pairs{Buffer<double>(P), Matrix(P, P)};
    std::array<double, P> squares;
    for (std::size_t j = 0; j < P; ++j) squares[j] = columns[j].dot(columns[j]);
    for (std::size_t j = 0; j < P; ++j) {
        Index place = 0;
        for (std::size_t k = 0; k < P; ++k)
            place += k < j ? squares[k] >= squares[j] : squares[k] > squares[j];
        pairs.values[place] = squares[j];
        std::ranges::copy(columns[j].v, pairs.vectors.column(place));
    }
    return pairs;
}

} // namespace

std::optional<Results> fit_tiny(Source& source, const Options& options) {
    const Index n = source.rows(), p = source.columns();
    if (p > most_columns || n > most_rows || options.solver != Route::automatic) return {};
    const std::optional<View> x = source.dense();
    if (!x) return {};
    Column data[most_columns];
    std::optional<Columns> columns = load(*x, data);
    if (!columns) return {};
    source.count_pass();

    Standardisation standard = standardise(std::move(*columns), n, options);
    Index live = 0;
    for (Index j = 0; j < p; ++j) {
        if (standard.empty[j]) continue;
        const double shift = standard.columns.offset[j] - standard.displacement(j),
                     scale = standard.frame.scale[j];
        std::transform(data[j].begin(), data[j].begin() + n, data[live++].begin(),
                       [&](double v) { return (v - shift) * scale; });
    }
    constexpr std::array solvers{decompose<1>, decompose<2>, decompose<3>, decompose<most_columns>};
    Eigenpairs pairs = live > 0
                           ? solvers[static_cast<std::size_t>(live - 1)](data, n, standard.total)
                           : Eigenpairs{};

    const Index components = choose_components(options, pairs.values.span(), std::min(n, p));
    const Index count = std::min(components, standard.rank_bound);
    double tail = 0;
    for (Index j = count; j < standard.rank_bound; ++j) tail += pairs.values[j];
    pairs.values.truncate(count);
    pairs.vectors.keep_columns(count);
    for (double& value : pairs.values) value = std::sqrt(value);
    Decomposition found{with_empty_rows(std::move(pairs.vectors), standard, components),
                        std::move(pairs.values),
                        {},
                        tail,
                        Route::svd};
    return make_results(found, std::move(standard), source, options);
}

} // namespace prinax
