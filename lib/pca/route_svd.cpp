// In the basis W of approximate eigenvectors, the columns of Y = A W are nearly orthogonal and each
// is formed with an error of about u |A|, for the unit roundoff u. So Y'Y is accurate relative to
// its own diagonal, however graded that is, and its Cholesky factor has the singular values of Y to
// within u |A|.
#include "pca/route_svd.hpp"

#include <cmath>

#include "kernels/multiply.hpp"
#include "linalg/basis.hpp"
#include "linalg/cholesky.hpp"

namespace prinax {
namespace {

struct WindowMoments {
    Matrix products;      // the upper triangle of Y'Y
    Buffer<double> norms; // of Y's columns
    Matrix cross;         // A'Y
};

WindowMoments project_window(const Problem& problem, const Matrix& window, Products wanted) {
    auto [gram, cross] = problem.project(window, wanted);
    Buffer<double> norms(window.columns());
    for (Index j = 0; j < norms.size(); ++j) norms[j] = std::sqrt(gram.products(j, j));
    // The mean's own rounding error would otherwise pass for a small component.
    if (problem.centred && problem.side == Side::columns)
        subtract_mean(gram, problem.source.census().weight, problem.source.threads());
    return {std::move(gram.products), std::move(norms), std::move(cross)};
}

// With Y'Y = L L' and W orthonormal, the right vectors are W times the left vectors of L.
LeftSvd refine_all(const Problem& problem, Matrix basis, Eigensolver solver) {
    WindowMoments y = project_window(problem, basis, Products::gram);
    Matrix factor = semidefinite_factor(std::move(y.products), y.norms, problem.source.threads());
    // Those are also the left vectors of W L, and multiplying first frees W, which would not fit
    // beside the SVD's workspace. But unless W is square, the vectors that W L gives for zero
    // values could leave the span of W.
    const bool whole_space = basis.rows() == basis.columns();
    if (whole_space)
        factor = product(std::exchange(basis, {}).view(), factor.view(), problem.source.threads());
    LeftSvd svd = left_svd(std::move(factor), problem.source.threads(), solver);
    if (!whole_space)
        svd.vectors = product(basis.view(), svd.vectors.view(), problem.source.threads());
    return svd;
}

// Turns the window W into W - V T, and the accurate vectors V into V + W T', by the angles
// T = D^-1 V'A'A W, where D holds V's eigenvalues. `coupling` is V'A'A W. Returns -T.
Matrix turn_out_leak(Eigenpairs& pairs, const Matrix& coupling, int threads) {
    const Index accurate = coupling.rows(), width = coupling.columns();
    Matrix angles(accurate, width);
    for (Index j = 0; j < width; ++j)
        for (Index i = 0; i < accurate; ++i) angles(i, j) = -coupling(i, j) / pairs.values[i];
    const MutableView vectors = pairs.vectors.view();
    turn(vectors.column_range(0, accurate), vectors.column_range(accurate, width), angles.copy(),
         threads);
    return angles;
}

// `cross` is A'A W.
Matrix coupling_of(const Eigenpairs& pairs, Index accurate, Matrix cross, int threads) {
    return product(pairs.vectors.view().column_range(0, accurate).transposed(), cross.view(),
                   threads);
}

// Only the window W after the accurate vectors V is multiplied by A. It leaks a little of V, which
// can outweigh a tiny singular value. A leak that is turned out after the pass changes Y'Y into the
// Schur complement Y'Y - T'D T.
LeftSvd refine_window(const Problem& problem, Eigenpairs pairs, Index accurate, Leak leak,
                      Eigensolver solver) {
    const int threads = problem.source.threads();
    const Index width = pairs.vectors.columns() - accurate;
    WindowMoments y = project_window(problem, pairs.vectors.copy_columns(accurate, width),
                                     leak == Leak::removed ? Products::gram : Products::both);
    if (leak == Leak::unknown) {
        const Matrix coupling = coupling_of(pairs, accurate, std::move(y.cross), threads);
        const Matrix angles = turn_out_leak(pairs, coupling, threads);
        for (Index j = 0; j < width; ++j)
            std::fill(y.products.column(j) + j + 1, y.products.column(j + 1), 0.0);
        multiply<double>({coupling.view().transposed()}, angles.view(),
                         {.view = y.products.view(), .add = true}, threads);
    }

    const LeftSvd svd =
        left_svd(semidefinite_factor(std::move(y.products), y.norms, threads), threads, solver);
    multiply_in_place(pairs.vectors.view().column_range(accurate, width), svd.vectors.view(),
                      threads);
    for (Index j = 0; j < accurate; ++j) pairs.values[j] = std::sqrt(pairs.values[j]);
    for (Index j = 0; j < width; ++j) // the minimum keeps the values in falling order
        pairs.values[accurate + j] = std::min(svd.values[j], pairs.values[accurate - 1]);
    return {std::move(pairs.values), std::move(pairs.vectors)};
}

} // namespace

void remove_leak(Eigenpairs& pairs, Index accurate, const Matrix& gram, int threads) {
    if (accurate == 0) return;
    const View window = pairs.vectors.view().column_range(accurate, pairs.values.size() - accurate);
    turn_out_leak(pairs,
                  coupling_of(pairs, accurate, product(gram.view(), window, threads), threads),
                  threads);
}

LeftSvd refine(const Problem& problem, Eigenpairs pairs, Index accurate, Eigensolver solver,
               Leak leak) {
    // Finding the leak takes a second product, so a window must then be the smaller half.
    if (accurate == 0 || (leak == Leak::unknown && 2 * accurate <= pairs.values.size()))
        return refine_all(problem, std::move(pairs.vectors), solver);
    return refine_window(problem, std::move(pairs), accurate, leak, solver);
}

} // namespace prinax
