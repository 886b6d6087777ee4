#include <cmath>
#include <numbers>

#include "reference/svd.hpp"
#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

Matrix matrix_from(decltype(prinax_model_covariance) call, const Model& model,
                   Layout layout = Layout::c) {
    const Size p = prinax_model_columns(model.get());
    Array out(p, p, Type::float64, layout);
    require_ok(call(model.get(), output(out), 0));
    EXPECT_TRUE(out.gaps_untouched());
    return out.values();
}

Matrix log_likelihood(const Model& model, const Array& x, int threads = 0) {
    Array out(x.rows(), 1, Type::float64, Layout::strided);
    require_ok(prinax_log_likelihood(model.get(), input(x), output(out), threads));
    return out.values();
}

// V diag(variances) V' + noise (I - V V'), in the data's units.
Matrix exact_covariance(const reference::Pca& pca, Size k) {
    const Size p = pca.axes.rows(), m = pca.axes.columns();
    const Real noise =
        k < m ? reference::sum(std::span(pca.variances).subspan(k)) / Real(m - k) : 0;
    return tabulate(p, p, [&](Size i, Size j) {
        Real element = i == j ? noise : 0;
        for (Size c = 0; c < k; ++c)
            element += (pca.variances[c] - noise) * pca.axes(i, c) * pca.axes(j, c);
        return element * pca.columns[i].scale * pca.columns[j].scale;
    });
}

// The normal density, from the covariance's own eigenvectors.
Matrix exact_log_likelihood(const Matrix& covariance, const reference::Pca& pca, const Matrix& x) {
    const reference::Svd factors = reference::svd(covariance);
    const Matrix centred = tabulate(x.rows(), x.columns(),
                                    [&](Size i, Size j) { return x(i, j) - pca.columns[j].mean; });
    const Matrix y = centred * factors.v;
    return tabulate(x.rows(), 1, [&](Size i, Size) {
        Real total = 0;
        for (Size j = 0; j < y.columns(); ++j)
            total += std::log(2 * std::numbers::pi_v<Real> * factors.values[j]) +
                     y(i, j) * y(i, j) / factors.values[j];
        return -total / 2;
    });
}

TEST(Probabilistic, BWithOneComponentHasItsKnownNoiseAndLikelihood) {
    for (const prinax_route route : all_routes)
        for (const bool whiten : {false, true}) {
            const Model model =
                fit(b_stacked(), {.components = 1, .whiten = whiten, .route = route});
            EXPECT_NEAR(prinax_model_noise_variance(model.get()), 490.0 / 3, 1e-12);
            EXPECT_TRUE(
                near(log_likelihood(model, Array(b_stacked())), Matrix(4, 1, -12.165972176), 1e-9));
        }
}

TEST(Probabilistic, CovariancePrecisionAndLikelihoodAreThoseOfTheNormalDistribution) {
    Random random(1);
    Size turn = 0;
    for (const auto& [n, p, k] : {std::array{50, 7, 3}, {50, 7, 7}, {10, 30, 4}, {90, 70, 20}})
        for (const bool scale : {false, true}) {
            const Settings settings{.components = k, .scale = scale, .whiten = scale};
            const Matrix data = rounded(ordinary_data(n, p), Type::float64);
            const reference::Pca exact = reference::pca(data, {.scale = scale});
            const Model model = fit(data, settings);
            const Matrix covariance = exact_covariance(exact, k);
            const Layout layout = layout_number(turn++);
            EXPECT_TRUE(
                near(matrix_from(prinax_model_covariance, model, layout), covariance, 1e-13));
            EXPECT_TRUE(near(matrix_from(prinax_model_precision, model, layout) * covariance,
                             reference::identity(p), 1e-11));
            for (const Size rows : {1, 1000}) {
                const Array x(with_means(times(random.normal(rows, p), 0.1), 3),
                              all_types[turn % 2], layout);
                EXPECT_TRUE(near(log_likelihood(model, x, 3),
                                 exact_log_likelihood(covariance, exact, x.values()), 1e-9));
            }
        }
}

TEST(Probabilistic, WeightsAreScalesAndRepeatedRowsAndMaskedColumnsAreLeftOut) {
    const Matrix x = ordinary_data(20, 4);
    const Matrix repeated = tabulate(25, 4, [&](Size i, Size j) { return x(i % 20, j); });
    const reference::Pca exact = reference::pca(repeated, {.scale_vector = {0.5, 1, 4, 0.125}});
    const Matrix padded = with_constant_column(leading_columns(x, 5), 4, NAN);
    const auto pad = [](const Matrix& a) {
        return leading_columns(transposed(leading_columns(a, 5)), 5);
    };
    std::vector<double> weights(20, 1);
    std::fill_n(weights.begin(), 5, 2);
    for (const Size k : {2, 4}) {
        const Model model =
            fit(padded,
                {.components = k, .row_weights = weights, .column_weights = {2, 1, 0.25, 8, 0}});
        const Matrix covariance = exact_covariance(exact, k);
        EXPECT_TRUE(near(matrix_from(prinax_model_covariance, model), pad(covariance), 1e-12));
        EXPECT_TRUE(near(matrix_from(prinax_model_precision, model) * pad(covariance),
                         pad(reference::identity(4)), 1e-11));
        EXPECT_TRUE(near(log_likelihood(model, Array(padded)),
                         exact_log_likelihood(covariance, exact, x), 1e-10));
    }
}

TEST(Probabilistic, TheLikelihoodSurvivesNoiseFarBelowTheSignal) {
    Random random(2);
    const Oracle oracle(with_spectrum(40, 5, {1, 0.5, 1e-6, 1e-6, 1e-6}, random), Type::float64);
    const Matrix& x = oracle.data();
    EXPECT_TRUE(near(log_likelihood(fit(x, {.components = 2}), Array(x)),
                     exact_log_likelihood(exact_covariance(oracle.exact(), 2), oracle.exact(), x),
                     1e-5));
}

TEST(Probabilistic, ASingularCovarianceHasNoPrecisionAndNoLikelihood) {
    const Matrix collinear = with_collinear_column(ordinary_data(30, 4), 3);
    for (const auto& [data, k] : {std::pair(collinear, 4),
                                  {collinear, 3},
                                  {ordinary_data(3, 4), 3},
                                  {Matrix(5, 4, 7), 1}}) {
        const Model model = fit(data, {.components = k});
        Array square(4, 4), densities(data.rows(), 1);
        EXPECT_EQ(prinax_model_covariance(model.get(), output(square), 0), PRINAX_OK);
        EXPECT_TRUE(refused(prinax_model_precision(model.get(), output(square), 0),
                            PRINAX_ERROR_DATA, {"singular"}));
        EXPECT_TRUE(
            refused(prinax_log_likelihood(model.get(), input(Array(data)), output(densities), 0),
                    PRINAX_ERROR_DATA, {"singular"}));
    }
}

} // namespace
} // namespace tests
