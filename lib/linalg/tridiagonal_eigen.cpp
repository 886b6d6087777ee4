#include "linalg/tridiagonal_eigen.hpp"

#include <cmath>

#include "linalg/eigen_drivers.hpp"
#include "linalg/lapack.hpp"

namespace prinax {
namespace {

using lapack::column_major;

// Bisection finds a value in about the time that dsterf takes for this many.
constexpr Index bisection_cost = 22;

// The `count` largest values, rising.
std::optional<Buffer<double>> dstebz(const Tridiagonal& t, Index count) {
    const Index order = t.diagonal.size();
    const lapack_int n = lapack::size(order);
    Buffer<double> values(order), work(4 * order);
    Buffer<lapack_int> blocks(order), splits(order), integers(3 * order);
    lapack_int found = 0, split_count = 0;
    const lapack_int info =
        LAPACKE_dstebz_work('I', 'E', n, 0, 0, lapack::size(order - count + 1), n, 0,
                            t.diagonal.data(), t.beside.data(), &found, &split_count, values.data(),
                            blocks.data(), splits.data(), work.data(), integers.data());
    if (info != 0 || found != count) return {};
    values.truncate(count);
    return values;
}

std::optional<Buffer<double>> largest_values(const Tridiagonal& t, Index count,
                                             const Buffer<double>& known) {
    if (known.empty() && count * bisection_cost < t.diagonal.size()) return dstebz(t, count);
    std::optional<Buffer<double>> values =
        known.empty() ? tridiagonal_eigenvalues(t) : known.copy();
    if (values) {
        values->truncate(count);
        std::ranges::reverse(*values);
    }
    return values;
}

// Inverse iteration can return a poor vector from a tight cluster and still report success.
bool small_residuals(const Tridiagonal& t, const Eigenpairs& pairs) {
    const Index order = t.diagonal.size();
    for (Index j = 0; j < pairs.values.size(); ++j) {
        const double* const z = pairs.vectors.column(j);
        double squares = 0;
        for (Index i = 0; i < order; ++i) {
            const double residual = (t.diagonal[i] - pairs.values[j]) * z[i] +
                                    (i > 0 ? t.beside[i - 1] * z[i - 1] : 0) +
                                    (i + 1 < order ? t.beside[i] * z[i + 1] : 0);
            squares += residual * residual;
        }
        if (!(std::sqrt(squares) <=
              32 * 0x1p-53 * pairs.values[pairs.values.size() - 1] + 1e-13 * pairs.values[j]))
            return false;
    }
    return true;
}

std::optional<Eigenpairs> dstein(const Tridiagonal& t, Buffer<double> rising, int threads) {
    const Index order = t.diagonal.size(), count = rising.size();
    const lapack_int n = lapack::size(order);
    Eigenpairs pairs{std::move(rising), Matrix(order, count)};
    const Buffer<lapack_int> one_block(order, 1), block_ends(order, n);
    Buffer<lapack_int> integers(order), failures(count);
    Buffer<double> work(5 * order);
    const lapack_int info = LAPACKE_dstein_work(
        column_major, n, t.diagonal.data(), t.beside.data(), lapack::size(count),
        pairs.values.data(), one_block.data(), block_ends.data(), pairs.vectors.data(), n,
        work.data(), integers.data(), failures.data());
    if (info != 0 || !small_residuals(t, pairs) || !orthonormal(pairs.vectors, threads)) return {};
    return pairs;
}

std::optional<Eigenpairs> dstedc(const Tridiagonal& t) {
    const Index order = t.diagonal.size(), work_size = 1 + 4 * order + order * order;
    if (!lapack::fits(work_size)) return {};
    const lapack_int n = lapack::size(order);
    Eigenpairs pairs{t.diagonal.copy(), Matrix(order, order)};
    Buffer<double> beside = t.beside.copy(), work(work_size);
    Buffer<lapack_int> integers(3 + 5 * order);
    const lapack_int info = LAPACKE_dstedc_work(
        column_major, 'I', n, pairs.values.data(), beside.data(), pairs.vectors.data(), n,
        work.data(), lapack::size(work_size), integers.data(), lapack::size(integers.size()));
    if (info != 0) return {};
    return pairs;
}

} // namespace

std::optional<Buffer<double>> tridiagonal_eigenvalues(const Tridiagonal& t) {
    Buffer<double> values = t.diagonal.copy(), beside = t.beside.copy();
    if (LAPACKE_dsterf_work(lapack::size(values.size()), values.data(), beside.data()) != 0)
        return {};
    std::ranges::reverse(values);
    return values;
}

std::optional<Eigenpairs> tridiagonal_eigenpairs(const Tridiagonal& t, Index count,
                                                 const Buffer<double>& known, int threads) {
    std::optional<Eigenpairs> rising;
    if (few_pairs(count, t.diagonal.size()))
        if (std::optional<Buffer<double>> values = largest_values(t, count, known))
            rising = dstein(t, std::move(*values), threads);
    if (!rising) rising = dstedc(t);
    if (!rising) return {};
    return largest_first(std::move(*rising), count);
}

} // namespace prinax
