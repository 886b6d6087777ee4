#include <cmath>
#include <numbers>

#include "stats/exact_rows.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

double limit(decltype(prinax_model_q_limit) call, const Model& model, double confidence,
             Size components = 0) {
    double value = NAN;
    require_ok(call(model.get(), confidence, components, &value));
    return value;
}

// Of this many rows, on the coordinate axes.
Model model_with(const std::vector<double>& variances, Size rows) {
    prinax_model* model = nullptr;
    require_ok(prinax_model_create(input(Array(reference::identity(std::ssize(variances)))),
                                   variances.data(), 0, nullptr, nullptr, rows, nullptr, &model));
    return Model(model);
}

TEST(Limits, TSquaredHasTheClosedFormsOfFAtAnyConfidenceAndSize) {
    for (const double confidence : {1e-6, 0.05, 0.5, 0.95, 1 - 1e-6, 1 - 1e-12}) {
        const Real cauchy = 1 / std::tan(std::numbers::pi_v<Real> / 2 * (1.0L - confidence));
        EXPECT_NEAR(limit(prinax_model_t2_limit, model_with({1}, 2), confidence) /
                        (1.5 * cauchy * cauchy),
                    1, 1e-11);
        for (const Real n : {3.0, 10.0, 1e4, 1e12}) {
            const Real f = (n - 2) / 2 * std::expm1(-2 / (n - 2) * std::log1p(-Real{confidence}));
            EXPECT_NEAR(
                limit(prinax_model_t2_limit, model_with({2, 1}, static_cast<Size>(n)), confidence) /
                    (2 * (n * n - 1) / n / (n - 2) * f),
                1, 1e-11);
        }
    }
}

TEST(Limits, TSquaredDoesNotDependOnTheDivisorOrOnNullComponents) {
    const Matrix x = with_collinear_column(ordinary_data(20, 4), 3);
    // F(3, 17) is 3.1968 at 95%, in the tables.
    const double expected = 3 * (400.0 - 1) / 20 / 17 * 3.1968;
    EXPECT_NEAR(limit(prinax_model_t2_limit, fit(x), 0.95), expected, 1e-3);
    EXPECT_NEAR(limit(prinax_model_t2_limit, fit(x, {.ddof = 0}), 0.95), expected * 20 / 19, 1e-3);
}

TEST(Limits, WithManyRowsQHasJacksonAndMudholkarsLimit) {
    const Real first = 4 + 2 + 1, second = 16 + 4 + 1, third = 64 + 8 + 1, z = 2.3263478740408408L;
    const Real h = 1 - 2 * first * third / (3 * second * second);
    const Real expected = first * std::pow(z * std::sqrt(2 * second) * h / first + 1 +
                                               second * h * (h - 1) / first / first,
                                           1 / h);
    EXPECT_NEAR(limit(prinax_model_q_limit, model_with({9, 4, 2, 1}, 1'000'000'000'000), 0.99, 1),
                expected, 1e-8);
}

struct Rates {
    double t2 = 0, q = 0;
};

// Of new rows, averaged over fits. The rotation of the population makes no difference, so it has
// none.
Rates false_alarms(const std::vector<double>& variances, Size n, Size components, Size fits,
                   double confidence) {
    Random random(1);
    const Size p = std::ssize(variances), tested = 4000;
    const auto draw = [&](Size rows) {
        return Array(tabulate(
            rows, p, [&](Size, Size j) { return 5 + random.normal() * std::sqrt(variances[j]); }));
    };
    const Array fresh = draw(tested);
    Array t2(tested, 1), q(tested, 1);
    Rates rates;
    for (Size count = 0; count < fits; ++count) {
        const Model model = fit(input(draw(n)), {.components = components});
        require_ok(
            prinax_diagnose(model.get(), input(fresh), nullptr, output(t2), output(q), 0, 1));
        const double t2_limit = limit(prinax_model_t2_limit, model, confidence),
                     q_limit = limit(prinax_model_q_limit, model, confidence),
                     each = 1 / static_cast<double>(tested * fits);
        for (Size i = 0; i < tested; ++i) {
            rates.t2 += t2(i, 0) > t2_limit ? each : 0;
            rates.q += q(i, 0) > q_limit ? each : 0;
        }
    }
    return rates;
}

std::vector<double> over_noise(std::vector<double> variances, Size columns, double noise) {
    variances.resize(columns, noise);
    return variances;
}

// Each margin is about three standard errors of the simulation.
TEST(Limits, NewRowsRaiseTheStatedShareOfFalseAlarms) {
    const Rates all = false_alarms({9, 4, 1}, 15, 3, 200, 0.95);
    EXPECT_NEAR(all.t2, 0.05, 0.015);
    EXPECT_EQ(all.q, 0);

    const Rates truncated = false_alarms(over_noise({100, 60, 30}, 20, 1), 300, 3, 20, 0.95);
    EXPECT_NEAR(truncated.t2, 0.05, 0.012);
    EXPECT_NEAR(truncated.q, 0.05, 0.012);

    // The sample's own eigenvalues would give 12%.
    EXPECT_NEAR(false_alarms(over_noise({100, 80, 60, 45, 30}, 50, 1), 60, 5, 40, 0.95).q, 0.05,
                0.013);

    // One variance dominates the residual, and Box's unshifted form would give 2.2%.
    EXPECT_NEAR(false_alarms(over_noise({40, 5}, 50, 0.3), 500, 1, 8, 0.99).q, 0.01, 0.005);
}

// For B both are multiples of Beta(1/2, 1), whose quantile is the confidence squared.
TEST(Limits, ForFittedRowsHaveTheirClosedForms) {
    const Model model = fit(b_stacked());
    EXPECT_NEAR(limit(prinax_model_fitted_t2_limit, model, 0.9, 1), 9.0 / 4 * 0.81, 1e-10);
    EXPECT_NEAR(limit(prinax_model_fitted_q_limit, model, 0.9, 2), 147 * 0.81, 1e-8);
    EXPECT_EQ(limit(prinax_model_fitted_q_limit, model, 0.9, 3), 0);
    // About 0, T-squared is (n - 1) Beta(1, 1).
    EXPECT_NEAR(limit(prinax_model_fitted_t2_limit, fit(b_stacked(), {.center = false}), 0.9, 2),
                2.7, 1e-10);
    double value = 0;
    EXPECT_TRUE(bad_argument(prinax_model_fitted_t2_limit(model.get(), 0.9, 3, &value),
                             {"fewer components"}));
}

TEST(Limits, FittedRowsRaiseTheStatedShareOfFalseAlarms) {
    Random random(2);
    for (const auto& [n, variances] : {std::pair{12, over_noise({9, 4}, 5, 1)},
                                       {41, over_noise({40, 20, 5}, 10, 0.3)},
                                       {15, over_noise({90, 60}, 80, 1)}}) {
        const Size fits = 12000 / n;
        Rates rates;
        for (Size count = 0; count < fits; ++count) {
            const Array x(
                tabulate(n, std::ssize(variances), [&, &spectrum = variances](Size, Size j) {
                    return random.normal() * std::sqrt(spectrum[j]);
                }));
            const Model model = fit(input(x), {.components = 2});
            const Diagnosis found = diagnose(model, x, 2);
            const double t2 = limit(prinax_model_fitted_t2_limit, model, 0.95),
                         q = limit(prinax_model_fitted_q_limit, model, 0.95),
                         each = 1 / static_cast<double>(n * fits);
            for (Size i = 0; i < n; ++i) {
                rates.t2 += found.t2(i, 0) > t2 ? each : 0;
                rates.q += found.q(i, 0) > q ? each : 0;
            }
        }
        EXPECT_NEAR(rates.t2, 0.05, 0.007) << n;
        EXPECT_NEAR(rates.q, 0.05, 0.007) << n;
    }
}

TEST(Limits, AGrossTypoInASmallTablePassesOnlyTheLimitForFittedRows) {
    Matrix x = ordinary_data(41, 10);
    x(3, 0) = 1e4;
    const Model model = fit(x, {.scale = true});
    const Real t2 = diagnose(model, Array(x), 10).t2(3, 0);
    EXPECT_LT(t2, limit(prinax_model_t2_limit, model, 0.99));
    EXPECT_GT(t2, 1.9 * limit(prinax_model_fitted_t2_limit, model, 0.99));
}

TEST(Limits, TruncatedAndLoadedModelsHaveTheLimitOfTheWholeOne) {
    for (const prinax_route route : all_routes) {
        const Matrix x = ordinary_data(60, 12);
        const Bytes bytes = saved(fit(x, {.components = 4, .route = route}).get());
        prinax_model* loaded = nullptr;
        require_ok(prinax_model_load_buffer(bytes.data(), std::ssize(bytes), &loaded));
        const Vector exact = reference::pca(x).variances;
        EXPECT_NEAR(
            limit(prinax_model_q_limit, Model(loaded), 0.99, 3) /
                limit(prinax_model_q_limit, model_with({exact.begin(), exact.end()}, 60), 0.99, 3),
            1, 1e-9);
    }
}

TEST(Limits, BadConfidencesAndTooFewRowsAreRefused) {
    double value = 0;
    for (const auto call : {prinax_model_t2_limit, prinax_model_q_limit}) {
        for (const double confidence : {0.0, 1.0, double{NAN}})
            EXPECT_TRUE(
                bad_argument(call(fit(b_stacked()).get(), confidence, 1, &value), {"confidence"}));
        const Model shares = fit(b_stacked(), {.ddof = 0, .row_weights = {0.7, 0.1, 0.1, 0.1}});
        EXPECT_TRUE(bad_argument(call(shares.get(), 0.9, 1, &value), {"1.92", "independent rows"}));
        const Model equal = fit(b_stacked(5), {.row_weights = std::vector(20, 0.05)});
        EXPECT_NEAR(limit(call, equal, 0.9, 1), limit(call, fit(b_stacked(5)), 0.9, 1), 1e-9);
    }
    EXPECT_TRUE(bad_argument(prinax_model_q_limit(fit(ordinary_data(5, 9)).get(), 0.9, 4, &value),
                             {"fewer components"}));
}

} // namespace
} // namespace tests
