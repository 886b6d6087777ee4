// Let D = V'V - I; axis j leans on axis i by D_ij. The contract bounds each |D_ij|, and the
// residual of axis j, which is the norm of l_i D_ij over i. So a small axis may lean on a large one
// only very slightly. Cholesky QR cures that, but for many axes it costs as much as finding them.
// One thin pass over the axes measures D instead: exactly for the few leading ones, and for the
// others by random probes (gram_errors.hpp).
#include "pca/wide_axes.hpp"

#include <cmath>

#include "kernels/copy.hpp"
#include "linalg/basis.hpp"
#include "linalg/lanczos.hpp"
#include "pca/cost.hpp"
#include "pca/gram_errors.hpp"

namespace prinax {
namespace {

// The axes whose columns of D are found exactly.
constexpr Index leading_axes = vector_grain;

// Up to this many axes, Cholesky QR costs no more than measuring, which is done in the data's
// precision.
constexpr Index most_for_qr(Type data) { return is_short_float(data) ? 24 : 64; }

// Whether even the worst errors of a float64 Gram matrix leave the axes within the contract. They
// give |D_ij| <= gram_error l_1 / (s_i s_j). The first test bounds the entries of D, and the second
// the last axis's residual, which may take 36 of the contract's 100 roundings.
bool surely_orthogonal(const Spectrum& spectrum, const Contract& contract) {
    if (spectrum.route == Route::krylov || spectrum.arithmetic == Precision::float32) return false;
    const double error = gram_error * (1 + spectrum.excess_share);
    const double ratio = spectrum.values[spectrum.values.size() - 1] / spectrum.values[0];
    return error <= contract.tau / 4 * ratio * ratio &&
           error <= ratio * (contract.tau * ratio * ratio + 36 * contract.unit);
}

// What the contract allows of D, with l_1 as the unit.
struct Bounds {
    const Buffer<double>& values;
    Contract contract;

    double share(Index j) const { return std::pow(values[j] / values[0], 2); }
    double entry() const { return contract.tau; }
    double residual(Index j) const { return contract.tau * share(j) + 100 * contract.unit; }

    // A row of D meets both bounds if, with these weights on its entries, its norm is below 1.
    double weight(Index i) const {
        return std::hypot(1 / entry(), share(i) / residual(values.size() - 1));
    }
};

// The first columns of D, and then D times random probes. The probes are 0 on the leading axes, and
// have Bounds::weight() on the others.
Matrix measure(const View& axes, const Bounds& bounds, const Source& source) {
    const Index count = axes.columns;
    Matrix z(count, leading_axes + probes_for(count), 0.0);
    std::mt19937_64 random; // its default seed, so that a fit repeats
    for (Index c = 0; c < leading_axes; ++c) z(c, c) = 1;
    for (Index c = leading_axes; c < z.columns(); ++c) {
        fill_random(z.column(c) + leading_axes, count - leading_axes, random);
        for (Index i = leading_axes; i < count; ++i) z(i, c) *= bounds.weight(i);
    }
    Matrix d =
        axes.rows == 0 ? Matrix(count, z.columns(), 0.0)
        : is_short_float(source.type())
            ? project<float>({axes}, Rounded(z.view(), 1).view(), true, source.threads()).cross
            : project<double>({axes}, z.view(), true, source.threads()).cross;
    sum_over(source.census().place.group, {d.data(), d.span().size()});
    for (Index i = 0; i < count * z.columns(); ++i) d.data()[i] -= z.data()[i];
    return d;
}

// Subtracts the first `earlier` axes, times `leanings`, from the axes from `first` on.
void subtract(Matrix& axes, Index earlier, Index first, Matrix leanings, int threads) {
    for (Index i = 0; i < leanings.rows() * leanings.columns(); ++i) leanings.data()[i] *= -1;
    multiply<double>({axes.view().column_range(0, earlier)}, leanings.view(),
                     {.view = axes.view().column_range(first, leanings.columns()), .add = true},
                     threads);
}

struct Verdict {
    Index accurate;    // the axes before this lean on the leading ones too little to matter
    Index correctable; // the axes before this need no more than that leaning removed
};

// `d` is from measure(). Leanings on the leading axes, being exact, may take half of each bound.
Verdict judge(const Matrix& d, const Bounds& bounds) {
    const Index probes = d.columns() - leading_axes;
    Verdict verdict{d.rows(), d.rows()};
    for (Index j = d.rows() - 1; j >= 0; --j) {
        double leaning = 0, residual = 0; // both squared
        for (Index i = 0; i < leading_axes; ++i) {
            leaning += d(j, i) * d(j, i);
            if (i < j) residual += std::pow(bounds.share(i) * d(j, i), 2);
        }
        const bool accurate = 2 * std::sqrt(leaning) <= bounds.entry() &&
                              2 * std::sqrt(residual) <= bounds.residual(j);
        // Removing the leaning changes the other entries of D by its square.
        const double rest =
            leaning / bounds.entry() + estimate_row_norm(d, j, leading_axes, probes);
        if (!accurate) verdict.accurate = j;
        if (!(j < leading_axes ? accurate : probe_margin(probes) * rest <= 1))
            verdict.correctable = j;
    }
    return verdict;
}

} // namespace

// With G = X X', axis j leans on axis i in proportion to c = u_i'G u_j. For each leading i, this
// subtracts (c / l_i) u_i from u_j.
void straighten(Eigenpairs& pairs, const Matrix& gram, int threads) {
    const Matrix first = pairs.vectors.copy_columns(0, std::min(leading_axes, pairs.values.size()));
    Matrix leanings = product(product(gram.view(), first.view(), threads).view().transposed(),
                              pairs.vectors.view(), threads);
    for (Index j = 0; j < leanings.columns(); ++j)
        for (Index i = 0; i < leanings.rows(); ++i)
            leanings(i, j) = i < j ? -leanings(i, j) / pairs.values[i] : 0;
    multiply<double>({first.view()}, leanings.view(), {.view = pairs.vectors.view(), .add = true},
                     threads);
}

Index restore_orthogonality(Matrix& axes, const Spectrum& spectrum, const Source& source) {
    const Index count = spectrum.values.size();
    const Contract contract = contract_for(source.type());
    const int threads = source.threads();
    Group* const slices = source.census().place.group;
    if (surely_orthogonal(spectrum, contract)) return count;
    if (count <= most_for_qr(source.type())) return orthonormalise(axes, count, threads, slices);

    const Bounds bounds{spectrum.values, contract};
    Matrix d = measure(axes.view().column_range(0, count), bounds, source);
    // D is symmetric, so a few very small axes, as of nearly square data, spoil every row of it.
    // Left out, they are corrected with the others that fail.
    if (2 * judge(d, bounds).correctable < count && count > 4 * most_for_qr(source.type()))
        d = measure(axes.view().column_range(0, count - count / 16), bounds, source);
    const auto [accurate, correctable] = judge(d, bounds);
    if (2 * correctable < count) return orthonormalise(axes, count, threads, slices);
    if (accurate < correctable) {
        Matrix leanings(leading_axes, correctable - accurate);
        for (Index j = accurate; j < correctable; ++j)
            for (Index i = 0; i < leading_axes; ++i) leanings(i, j - accurate) = d(j, i);
        subtract(axes, leading_axes, accurate, std::move(leanings), threads);
    }
    if (correctable == count) return count;

    // The rest take one step of block Gram-Schmidt, which is enough if it changes them little.
    Matrix leanings = product(axes.view().column_range(0, correctable).transposed(),
                              axes.view().column_range(correctable, count - correctable), threads);
    sum_over(slices, {leanings.data(), leanings.span().size()});
    const bool slight = std::ranges::all_of(leanings.span(), [&](double leaning) {
        return leaning * leaning * static_cast<double>(correctable) < 1e-4;
    });
    if (!slight) return orthonormalise(axes, count, threads, slices);
    subtract(axes, correctable, correctable, std::move(leanings), threads);
    Matrix rest = axes.copy_columns(correctable, count - correctable);
    const Index independent = orthonormalise(rest, rest.columns(), threads, slices);
    std::ranges::copy(rest.span(), axes.column(correctable));
    return correctable + independent;
}

} // namespace prinax
