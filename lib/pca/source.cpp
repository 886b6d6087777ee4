#include "pca/source.hpp"

#include <cmath>

#include "base/error.hpp"

namespace prinax {

void Source::require_finite_spreads(const Columns& columns) const {
    for (Index j = 0; j < columns_; ++j)
        if (!std::isfinite(columns.spread[j])) {
            require_finite("x");
            fail_variance_overflow(j);
        }
}

void fail_not_finite(const char* name, double value, Index row, Index column) {
    fail(Fault::data, name, std::isnan(value) ? " holds NaN" : " holds Inf", " at row ",
         Position{row}, ", column ", Position{column});
}

void fail_variance_overflow(Index column) {
    fail(Fault::data, "the variance of column ", Position{column},
         " overflows float64: divide the data by a constant");
}

} // namespace prinax
