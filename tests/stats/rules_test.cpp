#include <cmath>
#include <numbers>
#include <set>

#include "support/api.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

constexpr std::array<prinax_rule, 3> all_rules{PRINAX_RULE_MLE, PRINAX_RULE_PARALLEL,
                                               PRINAX_RULE_GAVISH_DONOHO};

Options with_rule(prinax_rule rule, const Settings& settings = {}, Size seed = 0) {
    Options options = make_options(settings);
    require_ok(prinax_options_set_rule(options.get(), rule));
    require_ok(prinax_options_set_seed(options.get(), seed));
    return options;
}

Size chosen(const Matrix& x, const Options& options) {
    prinax_model* model = nullptr;
    require_ok(prinax_fit(input(Array(x)), options.get(), &model, nullptr));
    return prinax_model_components(Model(model).get());
}

Matrix signal_in_noise(Size rows, Size columns, const Vector& signal, Random& random) {
    const Matrix x = with_spectrum(rows, columns, signal, random);
    return tabulate(rows, columns, [&](Size i, Size j) { return x(i, j) + random.normal(); });
}

// Minka's formula, term by term.
Real log_evidence(const Vector& l, Size k, Real n) {
    const Size d = std::ssize(l);
    const Real pi = std::numbers::pi_v<Real>, v = reference::sum(std::span(l).subspan(k)) / (d - k),
               m = d * k - k * (k + 1) / 2.0L;
    Real total =
        -n * (d - k) / 2 * std::log(v) + (m + k) / 2 * std::log(2 * pi) - k * std::log(n) / 2;
    for (Size i = 0; i < k; ++i) {
        total += std::log(std::tgamma((d - i) / 2.0L) * std::pow(pi, (i - d) / 2.0L) / 2) -
                 n / 2 * std::log(l[i]);
        for (Size j = i + 1; j < d; ++j)
            total -= std::log((1 / (j < k ? l[j] : v) - 1 / l[i]) * (l[i] - l[j]) * n) / 2;
    }
    return total;
}

TEST(Rules, EachFindsAClearSignalInNoise) {
    Random random(1);
    const Matrix tall = signal_in_noise(200, 20, {6, 5, 4}, random),
                 wide = signal_in_noise(20, 150, {14, 12, 10}, random);
    for (const prinax_rule rule : all_rules) {
        EXPECT_EQ(chosen(tall, with_rule(rule)), 3) << rule;
        if (rule == PRINAX_RULE_MLE) continue;
        EXPECT_EQ(chosen(wide, with_rule(rule)), 3) << rule;
    }
}

TEST(Rules, EachKeepsOneComponentOfNoiseOrOfNothing) {
    Random random(2);
    for (const prinax_rule rule : all_rules)
        for (const Matrix& x : {random.normal(100, 8), Matrix(9, 3, 7), random.normal(9, 1)})
            EXPECT_EQ(chosen(x, with_rule(rule)), 1) << rule;
}

TEST(Rules, MinkaMaximisesTheEvidence) {
    Random random(3);
    std::set<Size> seen;
    for (Size trial = 0; trial < 20; ++trial) {
        const Matrix x = signal_in_noise(40, 10, {3, 2, 1.5, 1.3, 1.1, 1}, random);
        const Vector l = reference::pca(x).variances;
        Size best = 1;
        for (Size k = 2; k < 10; ++k)
            if (log_evidence(l, k, 40) > log_evidence(l, best, 40)) best = k;
        EXPECT_EQ(chosen(x, with_rule(PRINAX_RULE_MLE)), best);
        seen.insert(best);
    }
    EXPECT_GE(seen.size(), 3);
}

TEST(Rules, MinkaFindsFiveColumnsAndTheirSumAndSurvivesTies) {
    Random random(4);
    const Matrix summing = tabulate(5, 6, [](Size i, Size j) { return i == j || j == 5; });
    EXPECT_EQ(chosen(random.normal(800, 5) * summing, with_rule(PRINAX_RULE_MLE)), 5);
    EXPECT_EQ(
        chosen(with_spectrum(200, 7, {5, 5, 1, 1, 1, 1, 1}, random), with_rule(PRINAX_RULE_MLE)),
        2);
}

// Gavish and Donoho give 2.858 medians for a square matrix; a very tall one tends to sqrt(2).
TEST(Rules, TheGavishDonohoThresholdHasItsPublishedValues) {
    Random random(5);
    const Options options = with_rule(PRINAX_RULE_GAVISH_DONOHO);
    EXPECT_EQ(chosen(with_spectrum(10, 9, {4, 2.859, 2.857, 1.1, 1, 0.9, 0.8, 0.5, 0.1}, random),
                     options),
              2);
    const Settings heavy{.row_weights = std::vector<double>(10, 1e9)};
    EXPECT_EQ(chosen(with_spectrum(10, 7, {4, 1.415, 1.414, 1, 0.9, 0.8, 0.5}, random),
                     with_rule(PRINAX_RULE_GAVISH_DONOHO, heavy)),
              2);
}

// Two pairs of columns, one of them nearly equal, and the other with the correlation r.
Matrix two_pairs(Real r, Size copies) {
    Random random(6);
    const Matrix u = reference::pca(random.normal(40 * copies, 4)).standardised;
    const reference::Pca pca = reference::pca(u);
    const Matrix scores = u * pca.axes;
    const Matrix white = tabulate(
        u.rows(), 4, [&](Size i, Size j) { return scores(i, j) / pca.singular_values[j]; });
    return white *
           Matrix{{1, 1, 0, 0}, {0, 0.1, 0, 0}, {0, 0, 1, r}, {0, 0, 0, std::sqrt(1 - r * r)}};
}

// With 40 rows and 4 columns, the second eigenvalue of noise has its 95th percentile near 1.22.
TEST(Rules, ParallelAnalysisComparesWithThe95thPercentileOfNoise) {
    const Options options = with_rule(PRINAX_RULE_PARALLEL, {.scale = true});
    EXPECT_EQ(chosen(two_pairs(0.17, 1), options), 1);
    EXPECT_EQ(chosen(two_pairs(0.27, 1), options), 2);
    EXPECT_EQ(chosen(two_pairs(0.17, 4), options), 2);
}

TEST(Rules, ParallelAnalysisDoesNotMistakeUnequalVariancesForStructure) {
    Random random(7);
    const Matrix x =
        tabulate(200, 8, [&](Size, Size j) { return random.normal() * (j < 4 ? 10 : 1); });
    EXPECT_EQ(chosen(x, with_rule(PRINAX_RULE_PARALLEL)), 1);
}

TEST(Rules, ParallelAnalysisDependsOnTheSeedAndNotOnTheThreads) {
    const Matrix borderline = two_pairs(0.21, 1);
    std::set<Size> seen;
    for (Size seed = 0; seed < 12; ++seed) {
        const Size k = chosen(borderline,
                              with_rule(PRINAX_RULE_PARALLEL, {.scale = true, .threads = 1}, seed));
        EXPECT_EQ(chosen(borderline,
                         with_rule(PRINAX_RULE_PARALLEL, {.scale = true, .threads = 3}, seed)),
                  k);
        seen.insert(k);
    }
    EXPECT_EQ(seen, (std::set<Size>{1, 2}));
}

TEST(Rules, ARuleIsRefusedWhereItDoesNotApply) {
    prinax_model* model = nullptr;
    EXPECT_TRUE(bad_argument(prinax_options_set_rule(make_options().get(), 0), {"rule is 0"}));
    EXPECT_TRUE(bad_argument(prinax_fit(input(Array(ordinary_data(5, 9))),
                                        with_rule(PRINAX_RULE_MLE).get(), &model, nullptr),
                             {"Minka", "5 rows and 9 columns"}));
    const Settings shares{.ddof = 0, .row_weights = {0.7, 0.1, 0.1, 0.1}};
    for (const prinax_rule rule : all_rules)
        EXPECT_TRUE(bad_argument(
            prinax_fit(input(Array(b_stacked())), with_rule(rule, shares).get(), &model, nullptr),
            {"independent rows"}));
}

} // namespace
} // namespace tests
