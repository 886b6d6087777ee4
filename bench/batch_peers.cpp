// The threaded loops that C and C++ programmers write for a batch, for compare/race/batch.py. Each
// takes b contiguous problems of n x p, and writes their rising variances, their axes and means.
#include <Eigen/Eigenvalues>

#include "by_hand.hpp"

namespace {

using bench::Index;

struct Job {
    const double* x;
    Index b, n, p;
    double *variances, *axes, *means;
};

template <int P, bool closed_form>
void eigen_loop(const Job& job) {
    using Vector = Eigen::Matrix<double, P, 1>;
    using Matrix = Eigen::Matrix<double, P, P>;
#pragma omp parallel for
    for (Index i = 0; i < job.b; ++i) {
        // Plain sums over one triangle are faster than Eigen's vectors and outer products.
        const double* const x = job.x + i * job.n * P;
        double mean[P] = {}, sums[P][P] = {};
        for (Index r = 0; r < job.n; ++r)
            for (int j = 0; j < P; ++j) mean[j] += x[r * P + j];
        for (double& sum : mean) sum /= static_cast<double>(job.n);
        for (const double* row = x; row < x + job.n * P; row += P)
            for (int j = 0; j < P; ++j)
                for (int k = j; k < P; ++k) sums[j][k] += (row[j] - mean[j]) * (row[k] - mean[k]);
        const Matrix covariance = Matrix::Map(sums[0]) / static_cast<double>(job.n - 1);
        Eigen::SelfAdjointEigenSolver<Matrix> solver;
        closed_form ? solver.computeDirect(covariance) : solver.compute(covariance);
        Vector::Map(job.variances + i * P) = solver.eigenvalues();
        Matrix::Map(job.axes + i * P * P) = solver.eigenvectors();
        Vector::Map(job.means + i * P) = Vector::Map(mean);
    }
}

} // namespace

extern "C" {

// These two are for p = 3.
void eigen_iterative(const Job* job) { eigen_loop<3, false>(*job); }
void eigen_closed_form(const Job* job) { eigen_loop<3, true>(*job); }

void syrk_dsyevd(const Job* job) {
    const Index n = job->n, p = job->p;
    const int blas_threads = openblas_get_num_threads();
    const bool own_pool = openblas_get_parallel() == OPENBLAS_THREAD;
    if (own_pool) openblas_set_num_threads(1);
#pragma omp parallel
    {
        bench::ByHand<double> fitter(n, p, bench::Order::c, p);
#pragma omp for
        for (Index i = 0; i < job->b; ++i) {
            fitter.fit(job->x + i * n * p, false);
            std::ranges::copy(fitter.variances(), job->variances + i * p);
            std::ranges::copy(fitter.axes(), job->axes + i * p * p);
            std::ranges::copy(fitter.means(), job->means + i * p);
        }
    }
    if (own_pool) openblas_set_num_threads(blas_threads);
}
}
