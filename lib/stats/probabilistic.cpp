#include "stats/probabilistic.hpp"

#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "kernels/copy.hpp"
#include "linalg/basis.hpp"
#include "model/model_rows.hpp"
#include "source/gaps.hpp"
#include "stats/covariance_matrix.hpp"
#include "stats/diagnostics.hpp"

namespace prinax {
namespace {

// With every axis kept there is no other direction, and the noise variance plays no part.
bool has_noise(const Model& model) {
    return model.results().components() < model.unmasked_columns();
}

void require_nonsingular(const Model& model) {
    const Results& results = model.results();
    const double least =
        has_noise(model) ? results.noise_variance : results.variances[results.components() - 1];
    const double floor = resolution * resolution * results.variances[0];
    if (model.rank() < results.components() || !(least > floor) || !std::isfinite(1 / least))
        fail(Fault::data, "the model's covariance is singular, because the data have no variance "
                          "in some direction: "
                          "keep fewer components than their rank");
}

// A row with gaps has a density in fewer dimensions, which cannot be compared with the others'.
void require_complete_rows(const Model& model, Data& x) {
    const Results& results = model.results();
    if (results.missing == Missing::error || x.rows() == 0 || !x.blocks()) return;
    const Weighted masked(x, model.mask());
    const GapTest is_gap(results.fill_value, x.type());
    const Gaps gaps = find_gaps(*masked, is_gap);
    if (std::ranges::count(gaps.valueless, 1) == 0 &&
        std::ranges::count(gaps.in_row, 0.0) == x.rows())
        return;
    if (const auto gap = masked->blocks()->find_first(is_gap))
        fail(Fault::data, Reason::gap, Argument("x"), " has a gap at row ", at_row(gap->row),
             ", column ", at_column(gap->column),
             ", but the log-likelihood is for rows without gaps");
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
    write_spectral(results, results.variances, results.noise_variance, model.maps().to_data.scale,
                   out, "covariance", threads);
}

void model_precision(const Model& model, const MutableView& out, int threads) {
    require_nonsingular(model);
    const Results& results = model.results();
    Buffer<double> inverses = results.variances.copy();
    for (double& value : inverses) value = 1 / value;
    write_spectral(results, inverses, has_noise(model) ? 1 / results.noise_variance : 0,
                   model.maps().to_model.scale, out, "precision", threads);
}

// -2 log density = p log 2 pi + log det C + T^2 + Q / s.
void log_likelihood(const Model& model, Data& x, const MutableView& out) {
    require_nonsingular(model);
    require_complete_rows(model, x);
    const Results& results = model.results();
    const Index p = model.unmasked_columns(), k = results.components();
    double constant = static_cast<double>(p) * std::log(2 * std::numbers::pi);
    for (const double variance : results.variances) constant += std::log(variance);
    for (const double factor : std::span(model.maps().to_data.scale, results.scales.span().size()))
        if (factor > 0) constant += 2 * std::log(factor);
    if (has_noise(model)) constant += static_cast<double>(p - k) * std::log(results.noise_variance);

    Matrix t2(x.rows(), 1), q(x.rows(), 1);
    diagnose(model, x, k, {{}, t2.view(), q.view()});
    for (Index i = 0; i < x.rows(); ++i)
        t2(i, 0) =
            -(constant + t2(i, 0) + (has_noise(model) ? q(i, 0) / results.noise_variance : 0)) / 2;
    if (!copy({t2.view()}, {out})) fail_output_overflow("log_likelihood", out);
}

} // namespace prinax
