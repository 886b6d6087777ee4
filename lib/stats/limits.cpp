#include "stats/limits.hpp"

#include <cmath>

#include "base/error.hpp"
#include "stats/quantiles.hpp"

namespace prinax {
namespace {

// Below this power, Jackson and Mudholkar's transformation no longer makes Q nearly normal.
constexpr double least_safe_power = 0.1;

// The sample, as the distributions see it.
struct Sample {
    Index components; // that are used and not null
    double freedom;   // of the covariance matrix
    double divisor;   // of the variances, in independent rows
    double inflation; // of a new row's variance, by the error of the mean

    Sample(const Results& results, Index used)
        : components(std::count(results.null_components.begin(),
                                results.null_components.begin() + used, 0)),
          freedom(results.independent_rows()), divisor(results.independent_rows() - results.ddof),
          inflation(1) {
        if (results.centering != Adjustment::fitted) return;
        freedom -= 1;
        inflation += 1 / results.independent_rows();
    }

    void require_freedom(Index needed, const char* statistic, const Results& results) const {
        if (freedom < static_cast<double>(needed))
            fail(Fault::argument, Reason::too_many_components, "the limit of ", statistic, " on ",
                 components, " components needs more than the model's ", results.independent_rows(),
                 " independent rows: ", Advice{"use fewer components"});
    }
};

// The sums of some eigenvalues, of their squares and of their cubes.
struct PowerSums {
    double first, second, third;
};

// Of the sample's variances past the first `used`, in units of their sum.
PowerSums left_out(const Results& results, Index used, double sum) {
    const Tail& tail = results.tail;
    PowerSums sums{1, tail.sum / sum * (tail.second / sum), 0};
    sums.third = sums.second * (tail.third / sum);
    for (Index j = used; j < results.components(); ++j) {
        const double share = results.variances[j] / sum;
        sums.second += share * share;
        sums.third += share * share * share;
    }
    return sums;
}

// The unbiased estimates from a Wishart matrix, whose eigenvalues are more spread out than the
// population's. None is less than equal eigenvalues would give.
PowerSums of_population(PowerSums sample, double v, Index dimensions) {
    double second = sample.second, third = sample.third;
    if (v > 2) {
        third = (third - 3 * second / v + 2 / (v * v)) /
                ((1 - 1 / v) * (1 + 2 / v) * (1 - 2 / v) * (1 + 4 / v));
        second = (second - 1 / v) / ((1 - 1 / v) * (1 + 2 / v));
    }
    second = std::max(second, 1 / static_cast<double>(dimensions));
    return {1, second, std::max(third, second * second)};
}

// The quantile of a sum of chi-squared variables of one degree, weighted by the eigenvalues.
double weighted_chi_squared_quantile(double confidence, const PowerSums& theta) {
    const double h = 1 - 2 * theta.first * theta.third / (3 * theta.second * theta.second);
    if (h >= least_safe_power) { // Jackson and Mudholkar
        const double spread = theta.second / (theta.first * theta.first);
        const double base =
            1 + normal_quantile(confidence) * h * std::sqrt(2 * spread) + spread * h * (h - 1);
        return theta.first * std::pow(std::max(base, 0.0), 1 / h);
    }
    // Box's multiple of a chi-squared variable, shifted so that the skewness is right too.
    const double factor = theta.third / theta.second, freedom = theta.second / (factor * factor);
    return std::max(0.0,
                    theta.first + factor * (chi_squared_quantile(confidence, freedom) - freedom));
}

} // namespace

double t2_limit(const Model& model, double confidence, Index components) {
    const Results& results = model.results();
    const Sample sample(results, components);
    if (sample.components == 0) return 0;
    sample.require_freedom(sample.components, "T-squared", results);
    const auto c = static_cast<double>(sample.components);
    const double rest = sample.freedom - c + 1;
    return sample.inflation * sample.divisor * c / rest * f_quantile(confidence, c, rest);
}

// The axes were chosen to suit the fitted rows, so a new row's residual is larger than theirs.
// docs/statistics.md explains the terms.
double q_limit(const Model& model, double confidence, Index components) {
    const Results& results = model.results();
    const Index columns = results.slice ? results.whole_columns : model.unmasked_columns();
    if (components >= columns) return 0;
    const Sample sample(results, components);
    sample.require_freedom(sample.components + 1, "Q", results);
    double sum = results.tail.sum;
    for (Index j = components; j < results.components(); ++j) sum += results.variances[j];
    if (sum == 0) return 0;

    const auto c = static_cast<double>(sample.components);
    const double v = sample.freedom - c;
    const PowerSums seen = left_out(results, components, sum);
    const PowerSums theta = of_population(seen, v, columns - components);
    double growth = 1 + c / v;
    for (Index j = 0; j < components; ++j) {
        if (results.null_components[j] || results.variances[j] == 0) continue;
        const double nearness = sum / results.variances[j];
        growth += 2 / v * nearness * (seen.second + seen.third * nearness);
    }
    const double widening = growth * (1 + 1 / v);
    const PowerSums fresh{growth, theta.second * growth * widening + c / (v * v),
                          theta.third * growth * widening * widening + c / (v * v * v)};
    const double limit = sum * (sample.inflation * sample.divisor / v *
                                weighted_chi_squared_quantile(confidence, fresh));
    if (!std::isfinite(limit))
        fail(Fault::data, Reason::overflow, "the limit of Q overflows float64");
    return limit;
}

} // namespace prinax
