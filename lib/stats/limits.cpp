#include "stats/limits.hpp"

#include <cmath>
#include <numeric>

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

// The quantile of a variable with that sum's first three moments, and a mean of 1, that may be less
// skewed than any such sum. It is then taken for a multiple of a Beta(a, b) variable.
double bounded_quantile(double confidence, const PowerSums& theta) {
    const double second = theta.second, lack = second * second - theta.third,
                 room = second + 4 * theta.third - 2 * second * second;
    if (second == 0) return 1;
    if (lack <= 0) return weighted_chi_squared_quantile(confidence, theta);
    // Estimated power sums may be those of no distribution: the skewness is then ignored.
    if (room <= 0) return second * chi_squared_quantile(confidence, std::max(1.0, 1 / second));
    const double a_plus_b = room / (2 * lack), a = 1 / (2 * second + (1 + 2 * second) / a_plus_b);
    return a_plus_b / a *
           beta_quantile(confidence, std::max(1.0, 2 * a), std::max(1.0, 2 * (a_plus_b - a)));
}

Index dimensions_of(const Model& model) {
    return model.results().slice ? model.results().whole_columns : model.unmasked_columns();
}

double variance_past(const Results& results, Index used) {
    return std::accumulate(results.variances.begin() + used, results.variances.end(),
                           results.tail.sum);
}

double checked_q(double limit) {
    if (!std::isfinite(limit))
        fail(Fault::data, Reason::overflow, "the limit of Q overflows float64");
    return limit;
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
    const Index columns = dimensions_of(model);
    if (components >= columns) return 0;
    const Sample sample(results, components);
    sample.require_freedom(sample.components + 1, "Q", results);
    const double sum = variance_past(results, components);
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
    return checked_q(sum * (sample.inflation * sample.divisor / v *
                            weighted_chi_squared_quantile(confidence, fresh)));
}

// For normal data, a fitted row's whitened scores on all f components are uniform on a sphere, and
// independent of the variances. T-squared is the squared length of their first c, and Q weights
// the others' squares by their variances.
double fitted_t2_limit(const Model& model, double confidence, Index components) {
    const Results& results = model.results();
    const Sample sample(results, components);
    if (sample.components == 0) return 0;
    sample.require_freedom(sample.components + 1, "T-squared", results);
    const auto c = static_cast<double>(sample.components);
    return sample.divisor * sample.freedom / results.independent_rows() *
           beta_quantile(confidence, c, sample.freedom - c);
}

double fitted_q_limit(const Model& model, double confidence, Index components) {
    const Results& results = model.results();
    if (components >= dimensions_of(model)) return 0;
    const Sample sample(results, components);
    sample.require_freedom(sample.components + 1, "Q", results);
    const double sum = variance_past(results, components), f = sample.freedom;
    if (sum == 0) return 0;

    // The exact moments of Q over its mean, as the power sums that would give them.
    const PowerSums seen = left_out(results, components, sum);
    const PowerSums theta{1, std::max(seen.second - 1 / f, 0.0) * f / (f + 2),
                          (seen.third - 3 * seen.second / f + 2 / (f * f)) * f / (f + 2) * f /
                              (f + 4)};
    return checked_q(
        sum * (sample.divisor / results.independent_rows() * bounded_quantile(confidence, theta)));
}

} // namespace prinax
