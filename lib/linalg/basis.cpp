#include "linalg/basis.hpp"

#include "base/error.hpp"
#include "kernels/copy.hpp"
#include "kernels/gram.hpp"
#include "kernels/multiply.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/lapack.hpp"

namespace prinax {
namespace {

// The last `count` columns of Q in a = QR, which are orthogonal to every column of a.
Matrix orthogonal_complement(Matrix a) {
    const Index rows = a.rows(), known = a.columns(), count = rows - known;
    Matrix complement(rows, count, 0.0);
    for (Index j = 0; j < count; ++j) complement(known + j, j) = 1;
    if (known == 0) return complement;

    const lapack_int m = lapack::size(rows), k = lapack::size(known);
    Buffer<double> tau(known);
    lapack_int info = lapack::with_workspace(known, [&](double* work, lapack_int size) {
        return LAPACKE_dgeqrf_work(lapack::column_major, m, k, a.data(), m, tau.data(), work, size);
    });
    if (info == 0)
        info = lapack::with_workspace(count, [&](double* work, lapack_int size) {
            return LAPACKE_dormqr_work(lapack::column_major, 'L', 'N', m, m - k, k, a.data(), m,
                                       tau.data(), complement.data(), m, work, size);
        });
    if (info != 0) fail(Fault::solver, "the QR factorisation failed with INFO = ", info);
    return complement;
}

} // namespace

Matrix product(const View& a, const View& b, int threads) {
    Matrix result(a.rows, b.columns);
    multiply<double>({a}, b, {result.view()}, threads);
    return result;
}

Matrix remove_span(const View& q, Matrix& w, int threads) {
    Matrix coefficients = product(q.transposed(), w.view(), threads);
    for (Index i = 0; i < q.columns * w.columns(); ++i)
        coefficients.data()[i] = -coefficients.data()[i];
    if (q.columns > 0)
        multiply<double>({q}, coefficients.view(), {.view = w.view(), .add = true}, threads);
    return coefficients;
}

Index orthonormalise(Matrix& v, Index count, int threads, Group* group, double) {
    const MutableView columns = v.view().column_range(0, count);
    Matrix inverse =
        v.rows() > 0 ? gram<double>({columns}, threads).products : Matrix(count, count, 0.0);
    if (group) group->sum_upper(inverse);
    if (!group || group->leads()) inverse = inverse_cholesky_factor(std::move(inverse));
    if (group) group->broadcast(inverse);

    // V R^-1 overwrites V, a slab of rows at a time.
    constexpr Index elements_per_slab = 1 << 16;
    const Index slab_rows = std::max<Index>(96, elements_per_slab / count);
    const Index slabs = ceil_div(v.rows(), slab_rows);
    parallel_for(slabs, threads, [&](Index slab, int) {
        const auto [first, rows] = share(v.rows(), slab, slabs);
        const MutableView part = columns.row_range(first, rows);
        copy({product(part, inverse.view(), 1).view()}, {part});
    });
    return count;
}

// A vector that is zero outside some rows is orthogonal to the known columns if it is so within
// those rows. So a QR factorisation of only as many rows as there are columns completes the basis.
void complete_basis(Matrix& v, Index known, const Buffer<Coordinate>& coordinates, int,
                    Group* group) {
    // Calls visit(row, number) for this rank's share of the first `count` rows of a kind.
    const auto for_first = [&](Coordinate kind, Index count, const auto& visit) {
        const auto [first, all] = place_in(group, std::ranges::count(coordinates, kind));
        for (Index i = 0, number = first; i < v.rows() && number < count; ++i)
            if (coordinates[i] == kind) visit(i, number++);
        return std::min(count, all);
    };
    std::fill(v.column(known), v.column(v.columns()), 0.0);
    const Index next = known + for_first(Coordinate::empty, v.columns() - known,
                                         [&](Index i, Index number) { v(i, known + number) = 1; });
    const Index missing = v.columns() - next, rows = known + missing;
    if (missing == 0) return;

    Matrix within(rows, known, 0.0), complement;
    for_first(Coordinate::live, rows, [&](Index i, Index number) {
        for (Index j = 0; j < known; ++j) within(number, j) = v(i, j);
    });
    sum_over(group, {within.data(), within.span().size()});
    if (!group || group->leads()) complement = orthogonal_complement(std::move(within));
    if (group) group->broadcast(complement);
    for_first(Coordinate::live, rows, [&](Index i, Index number) {
        for (Index j = 0; j < missing; ++j) v(i, next + j) = complement(number, j);
    });
}

} // namespace prinax
