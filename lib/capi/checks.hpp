// Whether options suit a call. Each throws Fault::argument.
#pragma once

#include "capi/input.hpp"
#include "model/options.hpp"

namespace prinax::capi {

// Checks the length of each option that has a value for each column.
void check_column_vectors(const Options& options, Index columns);

// Checks the lengths of the columns' options and of the rows' weights.
void check_vectors(const Options& options, const Data& x);

// `call` ends a sentence: "is not available in ...".
void refuse_imputation(const Options& options, const char* call);

// A stream takes no row weights, rule for gaps or fill value from its options.
void check_stream_options(const Options& options, Index columns);

// The output of a fit's scores, if the caller gave one.
std::optional<MutableView> checked_scores(Input& input, const Options& options,
                                          const prinax_view* scores);

} // namespace prinax::capi
