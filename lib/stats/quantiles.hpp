// Quantiles of the distributions behind the control limits. Each `probability` is in (0, 1), and
// degrees of freedom are any real numbers from 1 up.
#pragma once

namespace prinax {

double normal_quantile(double probability);
double chi_squared_quantile(double probability, double freedom);
double f_quantile(double probability, double numerator_freedom, double denominator_freedom);

} // namespace prinax
