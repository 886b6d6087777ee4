#include "stats/probabilistic.hpp"

#include <atomic>
#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "kernels/copy.hpp"
#include "kernels/multiply.hpp"
#include "kernels/survey.hpp"
#include "linalg/basis.hpp"
#include "pca/covariance.hpp"
#include "pca/dense_source.hpp"
#include "pca/transform.hpp"

namespace prinax {
namespace {

// With every axis kept there is no other direction, and the noise variance plays no part.
bool has_noise(const Results& results) { return results.components() < results.columns(); }

void require_nonsingular(const Model& model) {
    const Results& results = model.results();
    const double least =
        has_noise(results) ? results.noise_variance : results.variances[results.components() - 1];
    const double floor = resolution * resolution * results.variances[0];
    if (model.rank() < results.components() || !(least > floor) || !std::isfinite(1 / least))
        fail(Fault::data, "the model's covariance is singular, because the data have no variance "
                          "in some direction: "
                          "keep fewer components than their rank");
}

// Writes D (V diag(along - across) V' + across I) D, where D = diag(factors).
void write_spectral(const Results& results, const Buffer<double>& along, double across,
                    const double* factors, const MutableView& out, const char* name, int threads) {
    const Index p = results.columns();
    Matrix weighted = results.axes.copy();
    for (Index j = 0; j < along.size(); ++j)
        for (Index i = 0; i < p; ++i) weighted(i, j) *= along[j] - across;
    Matrix matrix = product(weighted.view(), results.axes.view().transposed(), threads);
    for (Index j = 0; j < p; ++j) {
        matrix(j, j) += across;
        for (Index i = 0; i <= j; ++i) matrix(i, j) = matrix(i, j) * factors[i] * factors[j];
    }
    write_symmetric(std::move(matrix), out, name, threads);
}

} // namespace

void model_covariance(const Model& model, const MutableView& out, int threads) {
    const Results& results = model.results();
    write_spectral(results, results.variances, results.noise_variance, results.scales.data(), out,
                   "covariance", threads);
}

void model_precision(const Model& model, const MutableView& out, int threads) {
    require_nonsingular(model);
    const Results& results = model.results();
    Buffer<double> inverses = results.variances.copy();
    for (double& value : inverses) value = 1 / value;
    write_spectral(results, inverses, has_noise(results) ? 1 / results.noise_variance : 0,
                   model.maps().to_model.scale, out, "precision", threads);
}

// -2 log density = p log 2 pi + log det C + T^2 + Q / s. The residual Q is formed explicitly, since
// |z|^2 - |scores|^2 cancels when the noise is small.
void log_likelihood(const Model& model, const View& x, const MutableView& out, int threads) {
    require_nonsingular(model);
    const Results& results = model.results();
    const Maps<double> maps = model.maps();
    const Index p = results.columns(), k = results.components();
    const bool noisy = has_noise(results);

    double constant = static_cast<double>(p) * std::log(2 * std::numbers::pi);
    for (const double variance : results.variances) constant += std::log(variance);
    for (const double scale : results.scales) constant += 2 * std::log(scale);
    if (noisy) constant += static_cast<double>(p - k) * std::log(results.noise_variance);

    const Index chunk = std::clamp<Index>(rows_per_chunk(x.rows, p, 1), 1, 768);
    const Frame negate{Buffer<double>(k, 0.0), Buffer<double>(k, 0.0), Buffer<double>(k, -1.0)};
    std::atomic<bool> finite = true;
    parallel_for(ceil_div(x.rows, chunk), threads, [&](Index task, int) {
        const Index first = task * chunk, rows = std::min(chunk, x.rows - first);
        const Operand<double> z{x.row_range(first, rows), maps.to_model};
        Matrix scores(rows, k), densities(rows, 1);
        multiply<double>(z, maps.axes, {scores.view()}, 1);
        Surveyor norms(p, rows);
        norms.survey(Operand<double>{scores.view(), maps.whitening}.transposed());
        for (Index i = 0; i < rows; ++i) densities(i, 0) = -(constant + norms.squares(i)) / 2;
        if (noisy) {
            Matrix residuals(rows, p);
            copy(z, {residuals.view()});
            multiply<double>({scores.view(), negate.map()}, maps.axes.transposed(),
                             {.view = residuals.view(), .add = true}, 1);
            norms.survey({residuals.view().transposed()});
            for (Index i = 0; i < rows; ++i)
                densities(i, 0) -= norms.squares(i) / results.noise_variance / 2;
        }
        if (!copy({densities.view()}, {out.row_range(first, rows)})) finite = false;
    });
    if (finite) return;
    DenseSource(x, 1).require_finite("x");
    fail_output_overflow("log_likelihood", out);
}

} // namespace prinax
