#include "capi/checks.hpp"

#include <cmath>

namespace prinax::capi {
namespace {

void check_length(std::size_t length, Argument name, Index columns) {
    if (length > 0 && static_cast<Index>(length) != columns)
        fail(Fault::argument, Reason::shape, name, " has length ", length, ", but x has ", columns,
             " columns");
}

} // namespace

void check_column_vectors(const Options& options, Index columns) {
    check_length(options.center.size(), "center", columns);
    check_length(options.scale.size(), "scale", columns);
    check_length(options.column_weights.size(), {"column_weights", "the list of column weights"},
                 columns);
    check_length(options.names ? options.names->size() : 0,
                 {"column_names", "the list of column names"}, columns);
}

void check_vectors(const Options& options, const Data& x) {
    check_column_vectors(options, x.columns());
    if (options.row_weights && options.row_weights->roots.size() != x.rows())
        fail(Fault::argument, Reason::shape, Argument("row_weights", "the list of row weights"),
             " has length ", options.row_weights->roots.size(), ", but x has ", x.rows(), " rows");
}

void refuse_imputation(const Options& options, const char* call) {
    if (options.missing == Missing::impute)
        fail(Fault::argument, Argument("missing", "imputation"), " is not available in ", call,
             ": set missing to drop");
}

void check_stream_options(const Options& options, Index columns) {
    check_column_vectors(options, columns);
    if (options.row_weights)
        fail(Fault::argument, "a stream takes row weights with each batch, not from its options");
    if (options.missing != Missing::error || !std::isnan(options.fill_value))
        fail(Fault::argument, "a stream takes no rule for missing values and no fill value: give "
                              "rows with gaps the weight 0, "
                              "mask columns with no values, or fit data that can be read again");
}

std::optional<MutableView> checked_scores(Input& input, const Options& options,
                                          const prinax_view* scores) {
    if (!scores) return {};
    const Placement& place = input.source().census().place;
    return input.output(scores, "scores", input.source().rows(),
                        options.components > 0 ? options.components
                                               : std::min(place.whole_rows, place.whole_columns));
}

} // namespace prinax::capi
