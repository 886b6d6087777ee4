// Quantiles of the distributions behind the control limits. Each `probability` is in (0, 1), and
// degrees of freedom are any real numbers from 1 up.
#pragma once

namespace prinax {

double normal_quantile(double probability);
double chi_squared_quantile(double probability, double freedom);
double f_quantile(double probability, double numerator_freedom, double denominator_freedom);

// Of the share that the first of two independent chi-squared variables has in their sum:
// Beta(own / 2, other / 2).
double beta_quantile(double probability, double own_freedom, double other_freedom);

} // namespace prinax
