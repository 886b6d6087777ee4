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

// Only the window W after the accurate vectors V is multiplied by A. It leaks a little of V, by the
// angles T = D^-1 V'A'Y with D the accurate eigenvalues, and the leak can outweigh a tiny singular
// value. So it is rotated out: W becomes W - V T, V becomes V + W T', and Y'Y becomes the Schur
// complement Y'Y - T'D T.
LeftSvd refine_window(const Problem& problem, Eigenpairs pairs, Index accurate,
                      Eigensolver solver) {
    const int threads = problem.source.threads();
    const Index width = pairs.vectors.columns() - accurate;
    const MutableView leading = pairs.vectors.view().column_range(0, accurate);
    Matrix window = pairs.vectors.copy_columns(accurate, width);
    WindowMoments y = project_window(problem, window, Products::both);

    const Matrix coupling =
        product(leading.transposed(), std::exchange(y.cross, {}).view(), threads);
    Matrix angles(accurate, width); // -T
    for (Index j = 0; j < width; ++j) {
        std::fill(y.products.column(j) + j + 1, y.products.column(j + 1), 0.0);
        for (Index i = 0; i < accurate; ++i) angles(i, j) = -coupling(i, j) / pairs.values[i];
    }
    multiply<double>({coupling.view().transposed()}, angles.view(),
                     {.view = y.products.view(), .add = true}, threads);
    turn(leading, window.view(), std::move(angles), threads);

    const LeftSvd svd =
        left_svd(semidefinite_factor(std::move(y.products), y.norms, threads), threads, solver);
    multiply<double>({window.view()}, svd.vectors.view(),
                     {pairs.vectors.view().column_range(accurate, width)}, threads);
    for (Index j = 0; j < accurate; ++j) pairs.values[j] = std::sqrt(pairs.values[j]);
    for (Index j = 0; j < width; ++j) // the minimum keeps the values in falling order
        pairs.values[accurate + j] = std::min(svd.values[j], pairs.values[accurate - 1]);
    return {std::move(pairs.values), std::move(pairs.vectors)};
}

} // namespace

LeftSvd refine(const Problem& problem, Eigenpairs pairs, Index accurate, Eigensolver solver) {
    if (refinement_width(pairs.values.size(), accurate) == pairs.values.size())
        return refine_all(problem, std::move(pairs.vectors), solver);
    return refine_window(problem, std::move(pairs), accurate, solver);
}

} // namespace prinax
