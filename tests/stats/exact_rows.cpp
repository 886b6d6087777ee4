#include "stats/exact_rows.hpp"

#include <cmath>

#include "reference/svd.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

// Through the singular vectors of the axes' rows that have values.
Matrix shortest_scores(const Matrix& axes, const Matrix& z) {
    const auto present = [&](Size j, Real value) { return std::isnan(z(0, j)) ? 0 : value; };
    const Matrix known = tabulate(axes.rows(), axes.columns(),
                                  [&](Size j, Size c) { return present(j, axes(j, c)); });
    const Matrix row = tabulate(1, z.columns(), [&](Size, Size j) { return present(j, z(0, j)); });
    const reference::Svd factors = reference::svd(known);
    Matrix along = row * (known * factors.v);
    for (Size c = 0; c < along.columns(); ++c)
        along(0, c) = factors.values[c] > 1e-9 ? along(0, c) / std::pow(factors.values[c], 2) : 0;
    return along * reference::transposed(factors.v);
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
    exact.scores = z * axes;
    for (Size i = 0; i < n; ++i) {
        if (!std::isnan(exact.scores(i, 0))) continue;
        const Matrix t =
            shortest_scores(axes, tabulate(1, p, [&](Size, Size j) { return z(i, j); }));
        for (Size c = 0; c < components; ++c) exact.scores(i, c) = t(0, c);
    }
    const Matrix projection = exact.scores * reference::transposed(axes);
    for (Size i = 0; i < n; ++i) {
        for (Size j = 0; j < p; ++j) {
            if (std::isnan(z(i, j))) z(i, j) = projection(i, j);
            exact.q(i, 0) += std::pow(exact.residuals(i, j) = z(i, j) - projection(i, j), 2);
        }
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
