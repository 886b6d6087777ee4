#include "stats/exact_rows.hpp"

#include <cmath>

#include "reference/svd.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

// The s of docs/statistics.md, "Scoring a row with gaps".
Real noise_for_gaps(const prinax_model* model) {
    const Matrix axes = axes_of(model);
    Real weighted = 0, weights = 0;
    for (Size j = 0; j < axes.rows(); ++j) {
        Real residual = prinax_model_column_ratios(model)[j] * prinax_model_total_variance(model),
             outside = 1;
        for (Size c = 0; c < axes.columns(); ++c) {
            residual -= axes(j, c) * axes(j, c) * prinax_model_variances(model)[c];
            outside -= axes(j, c) * axes(j, c);
        }
        if (outside < 1e-9) continue;
        weighted += residual * residual / outside;
        weights += residual;
    }
    const Real plain = prinax_model_noise_variance(model);
    return plain > 0 && weights > 0 ? std::max(plain, weighted / weights) : plain;
}

// In the analysed units.
Matrix covariance_of(const prinax_model* model) {
    const Matrix axes = axes_of(model);
    const Real noise = noise_for_gaps(model);
    const Matrix weighted = tabulate(axes.rows(), axes.columns(), [&](Size j, Size c) {
        return axes(j, c) * std::max(0.0L, prinax_model_variances(model)[c] - noise);
    });
    Matrix covariance = weighted * reference::transposed(axes);
    for (Size j = 0; j < axes.rows(); ++j) covariance(j, j) += noise;
    return covariance;
}

// The textbook's C[all, known] C[known, known]^+ z[known], for a row z whose gaps are NaN.
Matrix conditional_mean(const Matrix& covariance, const Matrix& z) {
    const Size p = z.columns();
    const auto known = [&](Size j) { return !std::isnan(z(0, j)); };
    const reference::Svd factors = reference::svd(tabulate(
        p, p, [&](Size i, Size j) { return known(i) && known(j) ? covariance(i, j) : 0; }));
    Matrix along = tabulate(1, p, [&](Size, Size j) { return known(j) ? z(0, j) : 0; }) * factors.v;
    for (Size c = 0; c < p; ++c)
        along(0, c) =
            factors.values[c] > 1e-15 * factors.values[0] ? along(0, c) / factors.values[c] : 0;
    return along * reference::transposed(factors.v) * covariance;
}

} // namespace

ExactRows exact_rows(const prinax_model* model, const Matrix& x, Size components) {
    const Size n = x.rows(), p = x.columns();
    const double *center = prinax_model_center(model), *scales = prinax_model_scales(model),
                 *weights = prinax_model_column_weights(model),
                 *variances = prinax_model_variances(model);
    const Matrix axes = leading_columns(axes_of(model), components);
    ExactRows exact{{}, {}, Matrix(n, p), Matrix(n, 1), Matrix(n, 1)};
    Matrix& z = exact.analysed = tabulate(n, p, [&](Size i, Size j) {
        return weights[j] == 0 ? 0 : (x(i, j) - center[j]) / scales[j] * weights[j];
    });
    const Matrix plain = z * axes;
    for (Size i = 0; i < n; ++i) {
        if (!std::isnan(plain(i, 0))) continue;
        const Matrix mean = conditional_mean(covariance_of(model),
                                             tabulate(1, p, [&](Size, Size j) { return z(i, j); }));
        for (Size j = 0; j < p; ++j)
            if (std::isnan(z(i, j))) z(i, j) = mean(0, j);
    }
    exact.scores = z * axes;
    const Matrix projection = exact.scores * reference::transposed(axes);
    for (Size i = 0; i < n; ++i) {
        for (Size j = 0; j < p; ++j)
            exact.q(i, 0) += std::pow(exact.residuals(i, j) = z(i, j) - projection(i, j), 2);
        for (Size c = 0; c < components; ++c)
            exact.t2(i, 0) += std::pow(exact.scores(i, c), 2) / variances[c];
    }
    return exact;
}

Diagnosis diagnose(const Model& model, const Array& x, Size components, int threads) {
    const Type type = result_type(x.type());
    Array scores(x.rows(), components, type, Layout::c_section),
        t2(x.rows(), 1, type, Layout::strided), q(x.rows(), 1, type);
    require_ok(prinax_diagnose(model.get(), input(x), output(scores), output(t2), output(q),
                               components, threads));
    EXPECT_TRUE(scores.gaps_untouched() && t2.gaps_untouched());
    return {scores.values(), t2.values(), q.values()};
}

Matrix with_gaps(Matrix x, double share, Size seed) {
    Random random(seed);
    for (Size j = 0; j < x.columns(); ++j)
        for (Real& value : x.column(j))
            if (random.chance(share)) value = NAN;
    return x;
}

Matrix with_fill(Matrix x, Real fill) {
    for (Size j = 0; j < x.columns(); ++j)
        for (Real& value : x.column(j))
            if (std::isnan(value)) value = fill;
    return x;
}

} // namespace tests
