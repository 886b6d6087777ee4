// The eigenvectors of A A' give the largest singular values accurately, down to a fixed share of
// the first. So take that band, rotate A by the vectors, and form the Gram matrix of the rows that
// are left, in which the next band is the largest. Four bands reach the rounding of A.
#include "linalg/svd.hpp"

#include <cmath>

#include "kernels/copy.hpp"
#include "kernels/gram.hpp"
#include "kernels/multiply.hpp"
#include "linalg/basis.hpp"
#include "linalg/drivers.hpp"
#include "linalg/eigen.hpp"
#include "linalg/qr.hpp"
#include "linalg/range.hpp"

namespace prinax {
namespace {

// A band takes the squares down to this share of its largest. The last is right to about 1e-10.
constexpr double band_width = 1e-5;

// A band that starts below this share of the largest square has no error above A's own rounding.
constexpr double last_band = 1e-16;

// The columns of Y after the band leak a little of it, by the angles T = D^-1 (band)'(rest) with D
// the band's squares. The leak can outweigh a tiny singular value, so it is rotated out of Y and U.
void remove_leak(const MutableView& y, const MutableView& u, std::span<const double> squares,
                 int threads) {
    const Index band = std::ssize(squares), rest = y.columns - band;
    Matrix angles =
        product(y.column_range(0, band).transposed(), y.column_range(band, rest), threads);
    for (Index j = 0; j < rest; ++j)
        for (Index i = 0; i < band; ++i) angles(i, j) /= -squares[static_cast<std::size_t>(i)];
    multiply<double>({y.column_range(0, band)}, angles.view(),
                     {.view = y.column_range(band, rest), .add = true}, threads);
    turn(u.column_range(0, band), u.column_range(band, rest), std::move(angles), threads);
}

// Y = A'U throughout.
LeftSvd square_svd(Matrix a, int threads, Eigensolver solver) {
    const Index order = a.rows();
    double peak = 0;
    for (const double entry : a.span()) peak = std::max(peak, std::abs(entry));
    const double scale = unit_scale(peak);
    for (Index i = 0; i < order * order; ++i) a.data()[i] *= scale;

    LeftSvd svd{Buffer<double>(order), {}};
    double largest = 0, ceiling = HUGE_VAL;
    for (Index done = 0; done < order;) {
        const Index left = order - done;
        const MutableView y = a.view().transposed().column_range(done, left);
        auto [squares, vectors] =
            SymmetricEigen(gram<double>({y}, threads).products, threads, solver).leading(left);
        largest = std::max(largest, squares[0]);
        const double foot = squares[0] > last_band * largest ? band_width * squares[0] : -HUGE_VAL;
        const Index band =
            std::ranges::count_if(squares, [&](double square) { return square >= foot; });
        for (Index j = 0; j < band; ++j)
            svd.values[done + j] = ceiling =
                std::min(ceiling, std::sqrt(std::max(0.0, squares[j])) / scale);

        if (band < left) multiply_in_place(y, vectors.view(), threads);
        if (done == 0)
            svd.vectors = std::move(vectors);
        else
            multiply_in_place(svd.vectors.view().column_range(done, left), vectors.view(), threads);
        squares.truncate(band);
        if (band < left)
            remove_leak(y, svd.vectors.view().column_range(done, left), squares.span(), threads);
        done += band;
    }
    return svd;
}

LeftSvd tall_svd(Matrix a, int threads, Eigensolver solver) {
    const Index rows = a.rows(), columns = a.columns();
    Qr qr(std::move(a), threads);
    auto [values, within] = square_svd(qr.take_triangle(), threads, solver);
    Matrix vectors(rows, columns, 0.0);
    copy({within.view()}, {vectors.view().row_range(0, columns)});
    qr.apply(vectors);
    return {std::move(values), std::move(vectors)};
}

} // namespace

LeftSvd left_svd(Matrix a, int threads, Eigensolver solver) {
    if (solver == Eigensolver::lapack)
        if (std::optional<LeftSvd> svd = lapack_left_svd(a, threads)) return std::move(*svd);
    const auto area = static_cast<double>(a.rows() * a.columns());
    if (threads_for(area * static_cast<double>(a.columns()), threads) == 1) threads = 1;
    LeftSvd svd;
    // Inside a region of ours, LAPACK would have no threads.
    with_team(solver == Eigensolver::lapack ? 1 : threads, [&] {
        svd = (a.rows() > a.columns() ? tall_svd : square_svd)(std::move(a), threads, solver);
    });
    return svd;
}

} // namespace prinax
