#include <cmath>

#include "capi/checks.hpp"
#include "capi/handles.hpp"
#include "capi/status.hpp"
#include "capi/views.hpp"
#include "fit/selection.hpp"
#include "stats/from_covariance.hpp"
#include "stats/from_parts.hpp"

using namespace prinax;
using namespace prinax::capi;

namespace {

// Of data that the call does not see.
Census checked_census(Index rows, Index columns, const double* means, const Options& options) {
    if (rows < 1 || rows > most_elements || static_cast<double>(rows) <= options.ddof)
        fail(Fault::argument, Reason::out_of_range, Argument("rows"), " is ", rows,
             ", but must be above ddof = ", options.ddof, " and at most 2^48");
    if (options.row_weights)
        fail(Fault::argument,
             "row weights need the rows themselves, which this call does not have");
    check_column_vectors(options, columns);
    for (Index j = 0; j < columns && means; ++j)
        if (!std::isfinite(means[j]) && options.column_weight(j) > 0)
            fail(Fault::data, Reason::out_of_range, Argument("means"), " is ", means[j],
                 " for column ", at_column(j), ", but must be finite");
    Census census = Census::of(rows, columns, Type::float64);
    census.columns -= std::ranges::count(options.column_weights, 0.0);
    require_enough(census, options);
    return census;
}

std::span<const double> checked_variances(const double* variances, Index count) {
    required(variances, "variances");
    for (Index j = 0; j < count; ++j) {
        if (!(variances[j] >= 0 && std::isfinite(variances[j])))
            fail(Fault::data, "the variance of component ", Position{j}, " is ", variances[j],
                 ", but must be finite and not negative");
        if (j > 0 && variances[j] > variances[j - 1])
            fail(Fault::data, "the variances must be falling, but that of component ", Position{j},
                 " is above the one before");
    }
    return {variances, variances + count};
}

// A masked column's may be anything.
Buffer<double> checked_scales(const double* scales, Index columns, const Options& options) {
    Buffer<double> result(columns, 1.0);
    for (Index j = 0; j < columns && scales; ++j) {
        if (options.column_weight(j) == 0) continue;
        if (!(scales[j] > 0 && std::isnormal(scales[j])))
            fail(Fault::data, Reason::out_of_range, Argument("scales"), " is ", scales[j],
                 " for column ", at_column(j), ", but must be positive, finite and not subnormal");
        result[j] = scales[j];
    }
    return result;
}

} // namespace

prinax_status prinax_fit_covariance(const prinax_view* covariance, const double* means,
                                    int64_t rows, const prinax_options* options,
                                    prinax_model** model) {
    return guarded([&] {
        auto& result = required(model, "model");
        const Options& chosen = options_or_defaults(options);
        const View matrix = input_view(covariance, "covariance");
        if (matrix.rows != matrix.columns || matrix.rows == 0)
            fail(Fault::argument, Reason::shape, Argument("covariance"), " has shape ", matrix.rows,
                 " x ", matrix.columns, ", but must be square and not empty");
        refuse_imputation(chosen, "a fit from a covariance matrix");
        const Census census = checked_census(rows, matrix.columns, means, chosen);
        require_components(census, chosen);
        result = new prinax_model{
            fit_covariance(matrix, means, census, chosen, threads_within(chosen.threads))};
    });
}

prinax_status prinax_model_create(const prinax_view* axes, const double* variances,
                                  double total_variance, const double* means, const double* scales,
                                  int64_t rows, const prinax_options* options,
                                  prinax_model** model) {
    return guarded([&] {
        auto& result = required(model, "model");
        const Options& chosen = options_or_defaults(options);
        const View given = input_view(axes, "axes");
        if (given.rows == 0 || given.columns == 0)
            fail(Fault::argument, Reason::shape, Argument("axes"), " has shape ", given.rows, " x ",
                 given.columns, ", but must not be empty");
        const Census census = checked_census(rows, given.columns, means, chosen);
        if (given.rows > census.most_components())
            fail(Fault::argument, "there are ", given.rows, " axes, but ", rows, " rows and ",
                 census.columns, " columns have at most ", census.most_components());
        if (!(total_variance >= 0 && std::isfinite(total_variance)))
            fail(Fault::argument, Reason::out_of_range, Argument("total_variance"), " is ",
                 total_variance, ", but must be finite and not negative");
        const Buffer<double> divisors = checked_scales(scales, given.columns, chosen);
        const Parts parts{given, checked_variances(variances, given.rows), total_variance, means,
                          divisors.span()};
        result =
            new prinax_model{model_from(parts, census, chosen, threads_within(chosen.threads))};
    });
}
